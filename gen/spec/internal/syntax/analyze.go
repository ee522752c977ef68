package syntax

import (
	"cmp"
	"slices"
)

// facts is what the rest of a spec implies for one field.
type facts struct {
	Size   bool    // it ramps up
	Counts bool    // a length or a vertex range is made from it
	Shares bool    // it shares a limit with later sizes
	Opens  bool    // it is the lower bound of a later field
	Least  int64   // its lower bound when all earlier names are at theirs
	Checks []*Expr // what must hold, and can be told, once it is drawn
	Feeds  []Feed  // the totals that it adds to
	Capped []Feed  // the limited sums in whose terms it appears
	Chain  *Chain

	TextChecks []*Expr  // as Checks, but they need the letters of a string
	LooksBack  bool     // its where looks at its other elements
	indexed    bool     // an expression takes an element of it
	keepsText  bool     // or its text
	recalledAs []*Field // where prev finds its value
	updates    []*Expr  // what is assigned to a counter
}

// IsIndexed reports whether an expression takes an element of the field.
func (f *facts) IsIndexed() bool { return f.indexed }

// analyze works out what drawing needs to know ahead: which names are sizes,
// and how early each promise can be kept.
func (s *Spec) analyze() {
	s.analyzeBlock(s.Root)
	for _, f := range slices.Backward(s.Fields) {
		if f.Size || f.IsString() {
			f.Hi.Names(markSize)
			f.Lo.Names(markSize)
			for _, e := range f.updates {
				e.Names(markSize)
			}
			for b := f.Block; b != nil && f.Lo != f.Hi && f.Kind != IsIndex; b = b.Parent {
				if b.Loop != nil {
					b.Loop.Varies = true
				}
			}
		}
		if f.Kind == IsCounter && f.Counts {
			f.Lo.Names(markCount)
		}
		if f.Lo.Op == OpVariable && f.Kind == IsPrinted {
			f.Lo.Field.Opens = true
		}
	}
	for _, l := range s.Loops {
		if l.Repeats != nil && l.Varies && !l.Bounded {
			l.Repeats.Hi = constant(openTests)
		}
	}
	floor := s.NewState()
	s.Floor, floor.Rough = floor.Values, true
	for _, f := range s.Fields {
		f.Least, _, _ = floor.Bounds(f)
		floor.Values[f.Slot] = f.Least
	}
}

func markSize(f *Field)  { f.Size = true }
func markCount(f *Field) { f.Size, f.Counts = true, true }

func (s *Spec) analyzeBlock(b *Block) {
	var recent []*Field // those since a counter or bag could last have changed
	for _, st := range b.Statements {
		if st.Items == nil && st.Require == nil {
			recent = nil
		}
		for _, it := range st.Items {
			s.Ambiguous = s.Ambiguous || it.Glued
			if it.Field != nil {
				recent = append(recent, it.Field)
				analyzeField(it.Field)
			}
		}
		tags := map[string]bool{}
		for _, alternative := range st.Alternatives {
			tag := alternative.Statements[0].Items[0].Literal
			s.Ambiguous = s.Ambiguous || tag == "" || tags[tag]
			tags[tag] = true
			s.analyzeBlock(alternative)
		}
		if st.Loop != nil {
			s.Ambiguous = s.Ambiguous || st.Loop.Count == nil
			analyzeLoop(st.Loop)
			s.analyzeBlock(st.Loop.Body)
		}
		if st.Require != nil && st.Require.Changes() {
			checkAtLast(recent, st.Require.Expr)
		} else if st.Require != nil {
			hoist(b, st.Require.Expr)
			limitTotal(b, st.Require.Expr)
		}
	}
}

// checkAtLast has a condition checked when the last of its names is drawn, if that is one of the given fields.
func checkAtLast(fields []*Field, e *Expr) {
	for _, f := range slices.Backward(fields) {
		if e.Uses(f) {
			if f.Count == nil && !e.Has(OpTotal) {
				f.addCheck(e)
			}
			return
		}
	}
}

func (f *Field) addCheck(e *Expr) {
	if f.IsString() && (e.Has(OpText) || e.Has(OpElement) || e.Has(OpTotal) && f.Feeds != nil) || f.Bag != nil {
		f.TextChecks = append(f.TextChecks, e)
	} else {
		f.Checks = append(f.Checks, e)
	}
}

// choices is how many values a number can take.
func (f *Field) choices() *Expr {
	if f.Members != nil {
		return constant(int64(len(f.Members)))
	}
	return combine(OpAdd, combine(OpDivide, combine(OpSubtract, f.Hi, f.Lo), constant(f.Step)), constant(1))
}

func analyzeField(f *Field) {
	if f.IsString() && f.Lo == f.Hi {
		f.Lo.Names(markCount)
	}
	if f.Brackets && f.Lo == f.Hi {
		hoist(f.Block, combine(OpEqual, combine(OpModulo, f.Lo, constant(2)), constant(0)))
	}
	for _, c := range f.Where {
		if f.Count == nil && !c.Changes() && !c.Has(OpTotal) && c.Last() != nil {
			hoist(f.Block, c.Expr)
		} else {
			f.addCheck(c.Expr)
		}
	}
	if f.Count == nil {
		return
	}
	f.Count.Names(markCount)
	if f.Distinct && !f.IsString() && !f.PerElement {
		hoist(f.Block, combine(OpAtMost, f.Count, combine(OpMax, f.choices(), constant(0))))
	}
}

func analyzeLoop(l *Loop) {
	l.Times().Names(markCount)
	for _, r := range l.recalled {
		for _, f := range r.sources {
			findChain(l, r, f, false)
			findChain(l, r, f, true)
		}
	}
	if l.Count == nil {
		return
	}
	outer := l.Body.Parent
	for _, fields := range l.Distinct {
		if Independent(l, fields) {
			room := constant(1)
			for _, f := range fields {
				room = combine(OpMultiply, room, combine(OpMax, f.choices(), constant(0)))
			}
			hoist(outer, combine(OpAtMost, l.Count, room))
		}
	}
	if l.Polygon != nil {
		hoist(outer, combine(OpAtLeast, l.Count, constant(3)))
	}
	g := l.Graph
	if g == nil {
		return
	}
	g.Lo.Names(markCount)
	g.Hi.Names(markCount)
	spanning := combine(OpSubtract, g.Hi, g.Lo)
	if g.Connected {
		hoist(outer, combine(OpAtLeast, l.Count, spanning))
	}
	pairs := combine(OpMultiply, spanning, combine(OpAdd, spanning, constant(1)))
	switch {
	case g.Simple && g.Bipartite && !g.Forest && (!g.Directed || g.Dag):
		vertices := combine(OpAdd, spanning, constant(1))
		hoist(outer, combine(OpAtMost, l.Count, combine(OpDivide, combine(OpMultiply, vertices, vertices), constant(4))))
	case g.Forest:
		hoist(outer, combine(OpAtMost, l.Count, spanning))
	case g.Simple && g.Directed && !g.Dag:
		hoist(outer, combine(OpAtMost, l.Count, pairs))
	case g.Simple:
		hoist(outer, combine(OpAtMost, l.Count, combine(OpDivide, pairs, constant(2))))
	}
}

// Independent reports whether fields are numbers whose ranges stay the same all through a loop.
func Independent(l *Loop, fields []*Field) bool {
	return !slices.ContainsFunc(fields, func(f *Field) bool {
		return !f.IsNumber() || !f.Lo.KnownBefore(l) || !f.Hi.KnownBefore(l)
	})
}

// hoist has a condition of block b checked as soon as its last name is drawn,
// so that n*m <= 1e6 steers m instead of rejecting a finished grid.
func hoist(b *Block, e *Expr) {
	if (e.Op == OpAtMost || e.Op == OpLess) && e.A.Op == OpAbs { // each half has one edge
		hoistBy(b, combine(e.Op, e.A.A, e.B), 1)
		hoistBy(b, combine(e.Op, combine(OpSubtract, constant(0), e.A.A), e.B), 1)
		return
	}
	hoistBy(b, e, 3)
}

func hoistBy(b *Block, e *Expr, names int) {
	last := e.Last()
	if last == nil || last.Count != nil || last.Kind != IsPrinted || e.Changes() || e.Has(OpTotal) && len(last.Feeds) > 0 {
		return
	}
	for ; b != last.Block; b = b.Parent {
		if b.Parent == nil || b.optional {
			return
		}
	}
	last.addCheck(e)
	// If the condition holds for any value of last, it holds at one of its bounds.
	if names > 1 && last.IsNumber() && e.monotoneIn(last) && !e.Has(OpTotal) {
		earlier := combine(OpOr, e.with(last, last.Lo), e.with(last, last.Hi))
		if before := earlier.Last(); before != nil && e.A.Uses(before) && e.A.Uses(last) {
			before.Shares = true
		}
		hoistBy(b, earlier, names-1)
	}
}

var mirrored = map[Op]Op{OpLess: OpGreater, OpAtMost: OpAtLeast, OpGreater: OpLess, OpAtLeast: OpAtMost, OpEqual: OpEqual}

// limitTotal notes a condition that compares a total with something known before it.
func limitTotal(b *Block, e *Expr) {
	flipped, comparison := mirrored[e.Op]
	if !comparison {
		return
	}
	o, left, limit := e.Op, e.A, e.B
	if left.Op != OpTotal || limit.Op == OpTotal && limit.Last().Slot > left.Last().Slot {
		o, left, limit = flipped, limit, left
	}
	if left.Op != OpTotal || left.Total.Home != b {
		return
	}
	t := left.Total
	if last := limit.Last(); last != nil && last.Slot >= t.sources[0].Slot {
		return
	}
	switch o {
	case OpLess:
		o, limit = OpAtMost, combine(OpSubtract, limit, constant(1))
	case OpGreater:
		o, limit = OpAtLeast, combine(OpAdd, limit, constant(1))
	}
	if o != OpAtLeast {
		t.Hi = combine(OpMin, cmp.Or(t.Hi, limit), limit)
	}
	if o != OpAtMost {
		t.Lo = combine(OpMax, cmp.Or(t.Lo, limit), limit)
	}
	for _, source := range t.sources {
		for _, fd := range source.Feeds {
			if fd.Total == t && t.Wanted == nil {
				capTerm(fd)
			}
		}
		for inner := source.Block; inner != b && t.Op == OpAdd && !limit.Has(OpTotal); inner = inner.Parent {
			if l := inner.Loop; l != nil && l.Count != nil && l.Count.Op == OpVariable {
				l.Count.Field.Shares = true
			}
		}
	}
}

func capTerm(fd Feed) {
	fd.Term.Names(func(f *Field) {
		// Earlier names are steered as if later ones were to be least, which is no help in a-b.
		if f.Block.Within(fd.Home) && (f == fd.Term.Last() || fd.Term.rises()) && !slices.Contains(f.Capped, fd) {
			f.Capped, f.Shares = append(f.Capped, fd), f.Shares || f != fd.Term.Last()
		}
	})
}
