package draft

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

const (
	maxStatements     = 14
	maxCaseStatements = 6
	// The search stops after this much work, counted in lines and values read, plus some for each line of the samples.
	baseWork, workPerLine = 1_500_000, 25
)

// search looks for the cheapest layout that reads the samples.
type search struct {
	outline       outline
	work, maxWork int
	nested        bool // loops may repeat several statements
	best          []*node
	bound         float64 // only a cheaper layout is of use

	stuck    cursor // the first sample, as far as any layout got
	stuckAll int    // the lines of all samples that were left there
}

// partial is the start of a layout, and where it leaves each sample.
type partial struct {
	nodes   []*node
	cost    float64
	cursors []cursor
	scope   []*field // the likeliest counts first
}

// searchLayout works from the samples. Among the layouts that read them, it favours those like the outline.
func searchLayout(samples []cursor, o outline) ([]*node, error) {
	start := partial{cursors: samples}
	s := search{outline: o, maxWork: baseWork + workPerLine*start.linesLeft(), bound: math.Inf(1), stuckAll: math.MaxInt}
	s.complete(start)
	// Cases of several lines can be laid out in very many ways, so the cheap ones are tried first.
	flatCost := s.bound
	s.nested, s.work = true, min(s.work, s.maxWork/2)
	for bound := 7.0; bound < 30 && s.work < s.maxWork; bound += 2 {
		s.bound = min(bound, flatCost)
		before := s.bound
		s.complete(start)
		if s.bound < before || before == flatCost {
			break
		}
	}
	if s.best == nil {
		return nil, fmt.Errorf("found no layout that reads every sample; stuck at %s", s.stuck)
	}
	return s.best, nil
}

func (p partial) linesLeft() (total int) {
	for _, c := range p.cursors {
		total += len(c.rows)
	}
	return total
}

func (s *search) complete(p partial) {
	left := p.linesLeft()
	if left == 0 {
		if cost := p.cost + s.outline.distance(p.nodes); cost < s.bound {
			s.best, s.bound = p.nodes, cost
		}
		return
	}
	if left < s.stuckAll {
		s.stuckAll, s.stuck = left, p.cursors[slices.IndexFunc(p.cursors, func(c cursor) bool { return len(c.rows) > 0 })]
	}
	if len(p.nodes) == maxStatements || s.work > s.maxWork {
		return
	}
	heads := loopHeads(p)
	s.work += left / 8
	s.extend(p, heads, true, s.complete)
	if s.nested {
		s.extendByCases(p, heads)
	}
}

// loopHeads lists the loops, with no body yet, that the samples have room for.
func loopHeads(p partial) []option {
	var heads []option
	for _, count := range counts(p.scope) {
		repeats := false
		fits := every(p.cursors, func(c cursor) bool {
			size, ok := count.size.size(c.known)
			repeats = repeats || size > 1 || size == 1 && count.cost < 0.5
			return ok && size <= len(c.rows)
		})
		if fits && repeats {
			// In a tie, the N-1 edges of a tree come before its queries.
			cost := loopCost + count.cost*(1+0.05*float64(len(p.nodes)))
			heads = append(heads, option{&node{count: count.size}, count.size, cost})
		}
	}
	if last := sentinel(p.cursors); last != "" {
		heads = append(heads, option{node: &node{sentinel: last}, cost: sentinelCost})
	}
	// A table of fixed height goes as far as the lines keep their width.
	height := math.MaxInt
	for _, c := range p.cursors {
		other := slices.IndexFunc(c.rows, func(r row) bool { return len(r.tokens) != len(c.rows[0].tokens) })
		if other < 0 {
			other = len(c.rows)
		}
		height = min(height, other)
	}
	if height > 2 {
		cost := loopCost + constantCost
		if len(p.scope) > 0 {
			cost += constantCost // one of the values above is likely a count
		}
		heads = append(heads, option{node: &node{count: number(height)}, cost: cost})
	}
	return append(heads, option{node: &node{}, cost: endCost})
}

var sentinelPattern = lazy.Regexp(`^(0( 0)*|-1( -1)*|[#.*]|(?i:end))$`)

// sentinel returns the last line of the samples, if they share one that looks like a mark of the end.
func sentinel(samples []cursor) string {
	last := ""
	for _, c := range samples {
		if len(c.rows) < 2 {
			return ""
		}
		tokens := c.rows[len(c.rows)-1].tokens
		line := strings.Join(tokens[:min(len(tokens), maxSingleValues)], " ")
		if last != "" && line != last || !sentinelPattern().MatchString(line) {
			return ""
		}
		last = line
	}
	return last
}

// extend calls next with each way to add a loop over one line, or a line. Within a case, only the first
// repetition is in sight, so the line under a loop is left open until all of them have been read.
func (s *search) extend(p partial, heads []option, outermost bool, next func(partial)) {
	s.work += 100
	for _, head := range heads {
		if !outermost && (head.size == nil || head.cost > loopCost+2) {
			continue
		}
		head.node = &node{count: head.count, sentinel: head.sentinel, body: []*node{{open: true}}}
		head.cost += valueCost
		s.try(p, head, outermost, next)
	}
	var rows []sighting
	for _, c := range p.cursors {
		if len(c.rows) > 0 {
			rows = append(rows, sighting{c.rows[0].tokens, c.known})
		}
	}
	if len(rows) > 0 {
		for _, line := range fitRows(rows, p.scope, false) {
			if len(p.nodes) > 0 && p.nodes[len(p.nodes)-1].isLoop() {
				line.cost += 0.1 // in a tie, a line comes before a table
			}
			s.try(p, line, outermost, next)
		}
	}
}

// extendByCases adds a loop over several statements, which it takes from the first repetition.
func (s *search) extendByCases(p partial, heads []option) {
	longest := 2
	if len(p.nodes) <= 1 {
		longest = maxCaseStatements
	}
	for _, head := range heads {
		if head.count != nil && head.count.op != "name" || head.count == nil && len(p.nodes) > 0 {
			continue
		}
		var grow func(body partial)
		grow = func(body partial) {
			if len(body.nodes) > 1 {
				loop := &node{count: head.count, sentinel: head.sentinel, body: reopened(body.nodes)}
				s.try(p, option{loop, head.size, body.cost - p.cost}, true, s.complete)
			}
			if len(body.nodes) < longest {
				s.work += body.linesLeft() / 8
				s.extend(body, loopHeads(body), false, grow)
			}
		}
		grow(partial{cost: p.cost + head.cost, cursors: p.cursors, scope: p.scope})
	}
}

// reopened copies the loops of a case, so that fitting their lines leaves the originals open.
func reopened(nodes []*node) []*node {
	copied := slices.Clone(nodes)
	for i, n := range nodes {
		if n.isLoop() {
			copied[i] = &node{count: n.count, body: []*node{{open: true}}}
		}
	}
	return copied
}

// try adds one statement if it reads every sample, and fits its open lines if asked to.
func (s *search) try(p partial, o option, fit bool, next func(partial)) {
	after := partial{append(slices.Clip(p.nodes), o.node), p.cost + o.cost, slices.Clone(p.cursors), p.scope}
	if after.cost >= s.bound || s.work > s.maxWork {
		return
	}
	m := &matcher{open: map[*node][]sighting{}}
	read := true
	for i := range after.cursors {
		read = read && m.block([]*node{o.node}, &after.cursors[i])
	}
	s.work += 2*m.work + 10
	if !read {
		return
	}
	if fit {
		after.cost += s.fitOpenLines(o.body, m, p.scope)
	}
	if after.cost < s.bound {
		after.scope = widened(p.scope, o, after.cursors)
		next(after)
	}
}

// fitOpenLines returns what their shapes add to the cost, which is infinite if one has no shape.
func (s *search) fitOpenLines(nodes []*node, m *matcher, scope []*field) (cost float64) {
	for _, n := range nodes {
		cost += s.fitOpenLines(n.body, m, scope)
		scope = slices.Concat(n.fields, scope)
		if !n.open {
			continue
		}
		rows := m.open[n]
		if len(rows) == 0 {
			return math.Inf(1)
		}
		s.work += 200 + 8*len(rows)
		if s.work > s.maxWork {
			return math.Inf(1)
		}
		shapes := fitRows(rows, scope, true)
		if len(shapes) == 0 {
			return math.Inf(1)
		}
		*n = *shapes[0].node
		cost += shapes[0].cost - valueCost
	}
	return cost
}

// widened puts a statement's new integers at the front of the scope, and the count that it used at the back.
func widened(scope []*field, o option, cursors []cursor) []*field {
	var fresh []*field
	for _, f := range o.fields {
		if every(cursors, func(c cursor) bool { return c.known.lookUp(f) >= 0 }) {
			fresh = append(fresh, f)
		}
	}
	scope = slices.Concat(fresh, scope)
	for _, name := range o.size.names() {
		scope = append(slices.DeleteFunc(scope, func(f *field) bool { return f == name.field }), name.field)
	}
	return scope
}
