package draw

import "github.com/duipai/duipai/gen/spec/internal/syntax"

// feature is something that a spec has, and that some shapes need.
type feature uint16

const (
	hasTests        feature = 1 << iota // a list whose parts have sizes of their own
	hasColumns                          // many numbers or letters
	hasValueColumns                     // many numbers that are not indices
	hasIndexArray
	hasPairs // lines with two indices
	hasGraph // that is not a tree
	hasStrings
	hasGrid
	hasValues // numbers that are neither sizes nor indices
	hasTwoValues
	hasTwoSizes
)

// role is what a field seems to mean.
type role struct {
	isIndex  bool // a size bounds it
	isEnd    bool // it is an index on a line, or an end of a range
	isSecond bool // another end, or another value, comes before it
	isParent bool // its range is the positions before its own

	nthSize     int  // from 1, among the sizes that do not count tests
	multiplies  bool // it counts parts that have sizes of their own, and does nothing else
	countsTests bool // and all other sizes are inside those parts
}

func isSize(f *syntax.Field) bool { return f.Size || f.IsString() }

// varies reports whether a field has more than one value or length to choose from.
func varies(f *syntax.Field) bool {
	fixed := f.Lo == f.Hi || f.Lo.Op == syntax.OpConstant && f.Hi.Op == syntax.OpConstant && f.Lo.Value == f.Hi.Value
	return !fixed && f.Kind != syntax.IsIndex
}

// study finds the roles of the fields, and the features of the spec.
func (g *Generator) study() {
	g.roles = make([]role, len(g.spec.Fields))
	ends, values := map[*syntax.Block]int{}, 0
	for _, f := range g.spec.Fields {
		r, many := &g.roles[f.Slot], f.Count != nil || f.Block.Parent != nil
		switch {
		case f.IsString():
			g.features |= hasStrings | hasColumns
			if f.Lo == f.Hi && f.Block.Loop != nil && !f.Block.Loop.Varies {
				g.features |= hasGrid
			}
		case f.Size || f.Kind != syntax.IsPrinted || f.Bag != nil:
		default:
			f.Hi.Names(func(bound *syntax.Field) {
				if f.Hi.Has(syntax.OpElement) {
					return
				}
				r.isIndex = r.isIndex || isSize(bound) || bound.Kind == syntax.IsIndex || bound.Kind == syntax.IsCounter && f.Chain == nil || g.roles[bound.Slot].isIndex
				r.isParent = r.isParent || bound.Kind == syntax.IsIndex && f.Lo.Op == syntax.OpConstant && f.Where == nil && !f.IsRow
			})
			r.isEnd = f.Count == nil && f.Chain == nil && (r.isIndex || f.Opens || f.Lo.Op == syntax.OpVariable)
			if r.isEnd {
				r.isSecond = ends[f.Block]%2 == 1
				ends[f.Block]++
			} else if !r.isIndex && many {
				r.isSecond = values%2 == 1
				values++
			}
			if !r.isIndex {
				g.features |= hasValues
			}
			if many {
				g.features |= hasColumns | r.features(f)
			}
		}
		if f.Count != nil && f.IsString() && varies(f) {
			g.studyCount(f.Count, func(other *syntax.Field) bool { return other == f })
		}
	}
	for _, l := range g.spec.Loops {
		if l.Graph != nil && !l.Graph.Tree {
			g.features |= hasGraph
		}
		if l.Varies {
			g.studyCount(l.Times(), func(f *syntax.Field) bool { return f.Block.Within(l.Body) })
		}
	}
	for _, f := range g.spec.Fields {
		if r := &g.roles[f.Slot]; isSize(f) && varies(f) && !r.countsTests {
			g.sizes++
			r.nthSize = g.sizes
		}
	}
	if g.sizes > 1 {
		g.features |= hasTwoSizes
	}
	if values > 1 {
		g.features |= hasTwoValues
	}
}

func (r role) features(f *syntax.Field) feature {
	switch {
	case !r.isIndex:
		return hasValueColumns
	case f.Count != nil:
		return hasIndexArray
	case r.isSecond:
		return hasPairs
	}
	return 0
}

// studyCount looks at the count of a list whose parts have sizes of their own.
func (g *Generator) studyCount(count *syntax.Expr, inside func(*syntax.Field) bool) {
	g.features |= hasTests
	if count.Op != syntax.OpVariable {
		return
	}
	f, alone := count.Field, true
	for _, other := range g.spec.Fields {
		if other.Kind == syntax.IsIndex {
			continue
		}
		if other.Lo.Uses(f) || other.Hi.Uses(f) || other.Count != nil && other.Count != count && other.Count.Uses(f) {
			return
		}
		alone = alone && (other == f || inside(other) || !isSize(other) || !varies(other))
	}
	g.roles[f.Slot].multiplies, g.roles[f.Slot].countsTests = true, alone
}
