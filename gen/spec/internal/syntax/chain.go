package syntax

// Chain says that a field is a link in a sequence that must rise or fall all through a
// loop, as in l:prev(r,-1)+1..999 r:l+1..1000. It must leave room for what follows.
type Chain struct {
	Loop   *Loop
	Falls  bool
	End    *Field // the link that prev recalls
	ToEnd  int64  // the least distance from this link to that one
	Stride int64  // and from any link to itself in the next repetition
	Links  int    // in one repetition
	Later  int    // after this one
}

// Limit is the bound of a link toward which the chain moves, or nil if that changes within the loop.
func (c *Chain) Limit(f *Field) *Expr {
	limit := f.Hi
	if c.Falls {
		limit = f.Lo
	}
	if !limit.KnownBefore(c.Loop) {
		return nil
	}
	return limit
}

// offsetOf takes apart a name plus or minus a constant.
func offsetOf(e *Expr) (f *Field, offset int64) {
	const largest = 1 << 40 // so that sums of offsets fit
	small := func(e *Expr) bool { return e.Op == OpConstant && -largest < e.Value && e.Value < largest }
	switch {
	case e.Op == OpVariable:
		return e.Field, 0
	case e.Op == OpAdd && e.A.Op == OpVariable && small(e.B):
		return e.A.Field, e.B.Value
	case e.Op == OpAdd && e.B.Op == OpVariable && small(e.A):
		return e.B.Field, e.A.Value
	case e.Op == OpSubtract && e.A.Op == OpVariable && small(e.B):
		return e.A.Field, -e.B.Value
	}
	return nil, 0
}

// findChain follows the lower or upper bounds back from a field to its own previous value.
func findChain(l *Loop, r *recalled, end *Field, falls bool) {
	var links []*Field
	var distances []int64
	var stride int64
	for f := end; f != r.previous; {
		if f == nil || f.Kind != IsPrinted || !f.IsNumber() || !f.Block.Within(l.Body) {
			return
		}
		links, distances = append(links, f), append(distances, stride)
		var offset int64
		if falls {
			f, offset = offsetOf(f.Hi)
			offset = -offset
		} else {
			f, offset = offsetOf(f.Lo)
		}
		stride += offset
	}
	if stride < 0 {
		return
	}
	for i, f := range links {
		f.Chain = &Chain{Loop: l, Falls: falls, End: end, ToEnd: distances[i], Stride: stride, Links: len(links), Later: i}
	}
	if limit := end.Chain.Limit(end); limit != nil && end.Block == l.Body && l.Count != nil && stride > 0 {
		room := combine(OpSubtract, limit, r.first)
		if falls {
			room = combine(OpSubtract, r.first, limit)
		}
		hoist(l.Body.Parent, combine(OpAtMost, l.Count, combine(OpDivide, room, constant(stride))))
	}
}
