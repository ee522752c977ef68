package draw

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

const (
	mostListed = 100_000
	// mostListingWork bounds the values that listing prints, in legal inputs or not.
	mostListingWork = 4_000_000
)

// lister walks through a spec once for each combination of choices. It leaves it to the reader to say which are legal.
type lister struct {
	syntax.State
	spec    *syntax.Spec
	choices []listedChoice // those of the present walk
	next    int
	random  *rand.Rand // if set, it makes the choices that are new
	ways    float64    // the product of the walk's numbers of options
	endless bool       // the walk met a choice with too many options
}

type listedChoice struct{ taken, last uint64 }

// listAll returns every legal input, shortest first, or nil if there are too many.
func listAll(spec *syntax.Spec) []string {
	l := &lister{State: spec.NewState(), spec: spec}
	if l.seemsTooLarge() {
		return nil
	}
	var all []string
	seen := map[string]bool{}
	for more := true; more; more = l.advance() {
		if text, ok := l.walk(); ok && !seen[text] {
			all, seen[text] = append(all, text), true
		}
		if l.endless || len(all) > mostListed || l.Work > mostListingWork {
			return nil
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
	return all
}

// seemsTooLarge estimates the count from a few random walks, as Knuth did for search trees.
func (l *lister) seemsTooLarge() bool {
	const walks = 64
	l.random = rand.New(rand.NewPCG(0, 0))
	estimate := 0.0
	for range walks {
		if _, ok := l.walk(); ok {
			estimate += l.ways / walks
		}
		l.choices = nil
		if l.endless || estimate > 2*mostListed {
			return true
		}
	}
	l.random = nil
	return false
}

func (l *lister) walk() (string, bool) {
	l.Reset()
	l.next, l.ways = 0, 1
	l.Work++
	if !l.block(l.spec.Root) {
		return "", false
	}
	r := read.New(context.Background(), l.spec, string(l.Out))
	_, ok := r.All()
	return r.Canonical(), ok
}

// advance moves on to the next combination, as an odometer does.
func (l *lister) advance() bool {
	for i, c := range slices.Backward(l.choices) {
		if c.taken < c.last {
			l.choices = l.choices[:i+1]
			l.choices[i].taken++
			return true
		}
	}
	return false
}

// choose picks one of 0..last.
func (l *lister) choose(last uint64) uint64 {
	const mostWays = 1e9
	l.ways *= float64(last) + 1
	l.endless = l.endless || l.ways > mostWays
	if last == 0 || l.endless {
		return 0
	}
	if l.next == len(l.choices) {
		l.choices = append(l.choices, listedChoice{last: last})
		if l.random != nil {
			l.choices[l.next].taken = l.random.Uint64N(last + 1)
		}
	}
	l.next++
	return l.choices[l.next-1].taken
}

// times evaluates a count, unless it is too large to list.
func (l *lister) times(e *syntax.Expr) (int, bool) {
	count, ok := l.Length(e)
	l.endless = l.endless || count > mostListingWork-l.Work
	return count, ok && !l.endless
}

func (l *lister) block(b *syntax.Block) bool {
	l.Enter(b)
	for i := range b.Statements {
		var ok bool
		switch st := &b.Statements[i]; {
		case st.Items != nil:
			ok = l.line(st)
		case st.Loop != nil:
			ok = l.loop(st.Loop)
		case st.Alternatives != nil:
			ok = l.block(st.Alternatives[l.choose(uint64(len(st.Alternatives)-1))])
		case st.Action != nil:
			ok = l.Do(st.Action)
		default:
			ok = l.Holds(st.Require.Expr)
		}
		if !ok || l.endless {
			return false
		}
	}
	return true
}

func (l *lister) loop(loop *syntax.Loop) bool {
	if loop.Count == nil {
		lo, hi, ok := l.Bounds(loop.Repeats)
		l.endless = l.endless || !loop.Bounded
		if !ok || l.endless {
			return false
		}
		l.Values[loop.Repeats.Slot] = lo + int64(l.choose(uint64(hi-lo)))
	}
	count, ok := l.times(loop.Times())
	var keys syntax.KeySets
	for i := 0; ok && i < count; i++ {
		l.Work++
		l.BeginRepetition(loop, i)
		ok = l.block(loop.Body) && l.AddKeys(loop, &keys) == nil
	}
	l.AddSentinel(loop)
	return ok
}

func (l *lister) line(st *syntax.Statement) bool {
	for _, it := range st.Items {
		l.BeginItem(it)
		if it.Field == nil {
			l.AddLiteral(it.Literal)
			continue
		}
		start := len(l.Out)
		if !l.field(it.Field) {
			return false
		}
		l.MarkSpan(it.Field, start)
	}
	l.EndLine()
	return true
}

func (l *lister) field(f *syntax.Field) bool {
	if f.Count == nil {
		return l.element(f, 0)
	}
	count, ok := l.times(f.Count)
	var earlier []int64
	for i := 0; ok && i < count; i++ {
		l.SetIndex(f, i)
		ok = l.element(f, i)
		value := l.Values[f.Slot]
		if !f.IsString() && i > 0 && (f.Distinct && slices.Contains(earlier, value) || cmp.Compare(value, earlier[i-1])*f.Order < 0) {
			return false
		}
		earlier = append(earlier, value)
	}
	return ok
}

func (l *lister) element(f *syntax.Field, i int) bool {
	lo, hi, ok := l.Bounds(f)
	switch {
	case !ok:
	case f.Bag != nil:
		bag := l.Bags[f.Bag.Slot]
		ok = bag.Len() > 0 && l.AddMember(f, bag.At(int(l.choose(uint64(bag.Len()-1)))))
	case f.IsString():
		ok = l.word(f, l.value(f, lo, hi))
	default:
		value, mirrored := l.Mirrored(f, i)
		if !mirrored {
			value = l.value(f, lo, hi)
		}
		ok = l.AddNumber(f, value, int(l.choose(uint64(f.Places-f.FewestPlaces))))
	}
	return ok && l.Unmet(f) == nil
}

func (l *lister) value(f *syntax.Field, lo, hi int64) int64 {
	if f.Members != nil {
		return f.Members[l.choose(uint64(len(f.Members)-1))]
	}
	return lo + f.Step*int64(l.choose((uint64(hi)-uint64(lo))/uint64(f.Step)))
}

func (l *lister) word(f *syntax.Field, length int64) bool {
	l.endless = l.endless || length > int64(mostListingWork-l.Work)
	l.BeginString(f, length)
	for i := int64(0); i < length && !l.endless; i++ {
		l.AddLetter(f, f.Letters[l.choose(uint64(len(f.Letters)-1))])
	}
	return l.EndString(f, length)
}
