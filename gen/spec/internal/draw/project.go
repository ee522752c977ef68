package draw

import (
	"math"

	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// project returns the values that the names would have if each size were as near as
// it can be to what is wanted of it. It draws nothing, so it is only an estimate.
func (g *Generator) project(wanted func(*syntax.Field) int64) *syntax.State {
	s := g.spec.NewState()
	s.Rough = true
	copy(s.Values, g.spec.Floor)
	for _, f := range g.spec.Fields {
		lo, hi, _ := s.Bounds(f)
		value := max(f.Snap(max(hi, lo), lo), lo)
		switch {
		case f.Kind != syntax.IsPrinted && f.Kind != syntax.IsRepeats:
		case isSize(f):
			value = f.Snap(min(max(wanted(f), lo), value), lo)
			value = withinTotals(&s, f, edgeOfChecks(&s, f, value, lo, max(f.Snap(hi, lo), lo)), lo)
		case f.Opens:
			value = lo
		}
		s.Values[f.Slot] = value
	}
	return &s
}

// withinTotals lowers a size until one term of each limited sum fits the limit.
func withinTotals(s *syntax.State, f *syntax.Field, value, lo int64) int64 {
	for _, limit := range f.Capped {
		fits := func(v int64) bool {
			s.Values[f.Slot] = v
			return termsThatFit(s, limit) >= 1
		}
		if !fits(value) && fits(lo) {
			value = lastHolding(f, lo, value, fits)
		}
	}
	return value
}

// termsThatFit is how many terms like the present one a limited sum has room for.
func termsThatFit(s *syntax.State, limit syntax.Feed) float64 {
	if limit.Op != syntax.OpAdd || limit.Hi == nil || limit.Hi.Has(syntax.OpTotal) {
		return math.Inf(1)
	}
	most, _ := s.Number(limit.Hi)
	term, _ := s.Number(limit.Term)
	return float64(most) / float64(max(term, 1))
}

// weigh estimates how many values a block holds, given a projection.
func weigh(s *syntax.State, b *syntax.Block) (values float64) {
	times := func(count *syntax.Expr) float64 {
		n, _ := s.Number(count)
		return float64(max(n, 0))
	}
	for _, st := range b.Statements {
		for _, it := range st.Items {
			each := 1.0
			if it.Field != nil && it.Field.IsString() {
				each = float64(max(s.Values[it.Field.Slot], 1))
			}
			if it.Field != nil && it.Field.Count != nil {
				each *= times(it.Field.Count)
			}
			values += each
		}
		if st.Loop != nil {
			values += times(st.Loop.Times()) * weigh(s, st.Loop.Body)
		}
		for _, alternative := range st.Alternatives {
			values += weigh(s, alternative) / float64(len(st.Alternatives))
		}
	}
	return values
}

// load is what one test holds when all its sizes have one value.
type load struct {
	values float64
	tests  float64 // how many such tests the limited sums have room for
}

// loadAt projects an input with one test, or one of whatever else multiplies sizes.
func (g *Generator) loadAt(b *syntax.Block, size int64) load {
	s := g.project(func(f *syntax.Field) int64 {
		if g.roles[f.Slot].multiplies {
			return 1
		}
		return size
	})
	result := load{max(weigh(s, b), 1), math.Inf(1)}
	for _, f := range g.spec.Fields {
		for _, limit := range f.Capped {
			if isSize(f) && f.Block.Within(b) && (limit.Home != f.Block || f.Count != nil) {
				result.tests = min(result.tests, termsThatFit(s, limit))
			}
		}
	}
	return result
}

// largestSize returns the greatest size up to most that is accepted, supposing that all smaller ones are.
func largestSize(most int64, accepts func(int64) bool) int64 {
	if accepts(most) {
		return most
	}
	return int64(edit.Least(1, uint64(most), func(size uint64) bool { return !accepts(int64(size)) })) - 1
}

// findEvenShare returns the greatest value that the sizes which share a limit can all have at once.
func (g *Generator) findEvenShare() int64 {
	return largestSize(math.MaxInt64, func(size int64) bool {
		s := g.project(func(*syntax.Field) int64 { return size })
		for _, f := range g.spec.Fields {
			lo, hi, _ := s.Bounds(f)
			if isSize(f) && s.Values[f.Slot] < f.Snap(max(min(size, hi), lo), lo) && g.sharesLimit(f) {
				return false
			}
		}
		return true
	})
}

// sharesLimit reports whether a size is limited together with an earlier one.
func (g *Generator) sharesLimit(f *syntax.Field) (shares bool) {
	visit := func(other *syntax.Field) {
		shares = shares || other != f && other.Shares && !g.roles[other.Slot].multiplies
	}
	for _, check := range f.Checks {
		check.Names(visit)
	}
	for _, limit := range f.Capped {
		limit.Term.Names(visit)
	}
	return shares
}
