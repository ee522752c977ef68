package spec

import (
	"cmp"
	"slices"
)

// analyze works out what drawing needs to know ahead: which names are sizes,
// and how early each promise can be kept.
func (s *Spec) analyze() {
	s.analyzeBlock(s.root)
	for _, f := range slices.Backward(s.fields) {
		if f.size || f.isString() {
			f.hi.names(markSize)
			f.lo.names(markSize)
			for b := f.block; b != nil && f.lo != f.hi; b = b.parent {
				if b.loop != nil {
					b.loop.varies = true
				}
			}
		}
		if f.lo.op == opVariable {
			f.lo.field.opens = true
		}
	}
	floor := s.newState()
	s.floor = floor.values
	for _, f := range s.fields {
		f.least, _, _ = floor.bounds(f)
		floor.values[f.slot] = f.least
		findRanges(f)
	}
}

// findRanges follows a field's upper bound to the names that it comes from.
func findRanges(f *field) {
	if f.isString() || f.places > 0 || f.counts || f.least < -1 {
		return
	}
	f.hi.names(func(bound *field) {
		bound.ranges = bound.ranges || bound.size && !bound.isIndex
		for _, count := range append([]*field{bound}, bound.indexes...) {
			if !f.pointsAt(count) {
				f.indexes = append(f.indexes, count)
			}
		}
	})
}

func markSize(f *field)  { f.size = true }
func markCount(f *field) { f.size, f.counts = true, true }

func (s *Spec) analyzeBlock(b *block) {
	for _, st := range b.statements {
		for _, it := range st.items {
			if it.field != nil {
				analyzeField(it.field)
			}
		}
		tags := map[string]bool{}
		for _, alternative := range st.alternatives {
			tag := alternative.statements[0].items[0].literal
			s.ambiguous = s.ambiguous || tag == "" || tags[tag]
			tags[tag] = true
			s.analyzeBlock(alternative)
		}
		if st.loop != nil {
			s.ambiguous = s.ambiguous || st.loop.count == nil
			analyzeLoop(st.loop)
			s.analyzeBlock(st.loop.body)
		}
		if st.require != nil {
			hoist(b, st.require.expr)
			limitTotal(b, st.require.expr)
		}
	}
}

// choices is how many values a number can take.
func (f *field) choices() *expr {
	return combine(opAdd, combine(opDivide, combine(opSubtract, f.hi, f.lo), constant(f.step)), constant(1))
}

func analyzeField(f *field) {
	if f.isString() && f.lo == f.hi {
		f.lo.names(markCount)
	}
	if f.count == nil {
		return
	}
	f.count.names(markCount)
	if f.distinct && !f.isString() && !f.perElement {
		hoist(f.block, combine(opAtMost, f.count, combine(opMax, f.choices(), constant(0))))
	}
}

func analyzeLoop(l *loop) {
	if l.count == nil {
		return
	}
	l.count.names(markCount)
	outer := l.body.parent
	for _, fields := range l.distinct {
		if independent(l, fields) {
			room := constant(1)
			for _, f := range fields {
				room = combine(opMultiply, room, combine(opMax, f.choices(), constant(0)))
			}
			hoist(outer, combine(opAtMost, l.count, room))
		}
	}
	g := l.graph
	if g == nil {
		return
	}
	g.lo.names(markCount)
	g.hi.names(markCount)
	spanning := combine(opSubtract, g.hi, g.lo)
	if g.connected {
		hoist(outer, combine(opAtLeast, l.count, spanning))
	}
	pairs := combine(opMultiply, spanning, combine(opAdd, spanning, constant(1)))
	switch {
	case g.tree:
		hoist(outer, combine(opAtMost, l.count, spanning))
	case g.simple && g.directed && !g.dag:
		hoist(outer, combine(opAtMost, l.count, pairs))
	case g.simple:
		hoist(outer, combine(opAtMost, l.count, combine(opDivide, pairs, constant(2))))
	}
}

// independent reports whether fields are numbers whose ranges stay the same all through a loop.
func independent(l *loop, fields []*field) bool {
	return !slices.ContainsFunc(fields, func(f *field) bool {
		return !f.isNumber() || !f.lo.knownBefore(l) || !f.hi.knownBefore(l)
	})
}

// hoist has a condition of block b checked as soon as its last name is drawn,
// so that n*m <= 1e6 steers m instead of rejecting a finished grid.
func hoist(b *block, e *expr) {
	if (e.op == opAtMost || e.op == opLess) && e.a.op == opAbs { // each half has one edge
		hoistBy(b, combine(e.op, e.a.a, e.b), 1)
		hoistBy(b, combine(e.op, combine(opSubtract, constant(0), e.a.a), e.b), 1)
		return
	}
	hoistBy(b, e, 3)
}

func hoistBy(b *block, e *expr, names int) {
	last := e.last()
	if last == nil || last.count != nil || last.isIndex || e.has(opTotal) && len(last.feeds) > 0 {
		return
	}
	for ; b != last.block; b = b.parent {
		if b.parent == nil || b.optional {
			return
		}
	}
	last.checks = append(last.checks, e)
	// If the condition holds for any value of last, it holds at one of its bounds.
	if names > 1 && !last.isString() && e.monotoneIn(last) && !e.has(opTotal) {
		earlier := combine(opOr, e.with(last, last.lo), e.with(last, last.hi))
		if before := earlier.last(); before != nil && e.a.uses(before) && e.a.uses(last) {
			before.shares = true
		}
		hoistBy(b, earlier, names-1)
	}
}

var mirrored = map[op]op{opLess: opGreater, opAtMost: opAtLeast, opGreater: opLess, opAtLeast: opAtMost, opEqual: opEqual}

// limitTotal notes a condition that compares a total with something known before it.
func limitTotal(b *block, e *expr) {
	flipped, comparison := mirrored[e.op]
	if !comparison {
		return
	}
	o, left, limit := e.op, e.a, e.b
	if left.op != opTotal || limit.op == opTotal && limit.last().slot > left.last().slot {
		o, left, limit = flipped, limit, left
	}
	if left.op != opTotal || left.total.home != b {
		return
	}
	t := left.total
	if last := limit.last(); last != nil && last.slot >= t.sources[0].slot {
		return
	}
	switch o {
	case opLess:
		o, limit = opAtMost, combine(opSubtract, limit, constant(1))
	case opGreater:
		o, limit = opAtLeast, combine(opAdd, limit, constant(1))
	}
	if o != opAtLeast {
		t.hi = combine(opMin, cmp.Or(t.hi, limit), limit)
	}
	if o != opAtMost {
		t.lo = combine(opMax, cmp.Or(t.lo, limit), limit)
	}
	for _, source := range t.sources {
		for _, fd := range source.feeds {
			if fd.total == t && t.wanted == nil {
				capTerm(fd)
			}
		}
		for inner := source.block; inner != b && t.op == opAdd && !limit.has(opTotal); inner = inner.parent {
			if l := inner.loop; l != nil && l.count != nil && l.count.op == opVariable {
				l.count.field.shares = true
			}
		}
	}
}

func capTerm(fd feed) {
	fd.term.names(func(f *field) {
		// Earlier names are steered as if later ones were to be least, which is no help in a-b.
		if f.block.within(fd.home) && (f == fd.term.last() || fd.term.rises()) && !slices.Contains(f.capped, fd) {
			f.capped, f.shares = append(f.capped, fd), f.shares || f != fd.term.last()
		}
	})
}
