package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const maxLinesInRow = 4 // of a table whose every row takes several lines

// formatLayout makes a layout from the format blocks. A line that they leave unclear is open.
func formatLayout(blocks [][]formatLine) ([]*node, error) {
	nodes, err := blockLayout(blocks[0], blocks[1:], 0)
	if err != nil {
		return nil, err
	}
	return nodes, resolveCounts(nodes, nil)
}

// blockLayout folds each table of a block into a loop. Later blocks say what a placeholder such as case_i stands for.
func blockLayout(lines []formatLine, later [][]formatLine, depth int) ([]*node, error) {
	var nodes []*node
	for {
		dots := slices.IndexFunc(lines, func(l formatLine) bool { return len(l) == 0 })
		if dots < 0 {
			return append(nodes, lineNodes(lines, false)...), nil
		}
		from, to, height := table(lines, dots)
		if height == 0 {
			return nil, errors.New("the rows above and below a line of dots do not match")
		}
		first, last := lines[from][0], lines[to-height][0]
		loop := &node{count: span(first.sub, last.indexAs(first)), body: lineNodes(lines[from:from+height], true)}
		if loop.count == nil {
			return nil, fmt.Errorf("it is unclear how many rows of %s there are", first.base)
		}
		if height == 1 && lines[from].isPlaceholder() && len(later) > 0 && depth < 2 {
			var err error
			loop.body, err = placeholderLayout(later, depth+1)
			if err != nil {
				return nil, err
			}
		}
		nodes = append(append(nodes, lineNodes(lines[:from], false)...), loop)
		lines = lines[to:]
	}
}

func lineNodes(lines []formatLine, inLoop bool) []*node {
	var nodes []*node
	for _, line := range lines {
		n := line.node(inLoop)
		n.open = n.open || line.tag() != "" || inLoop && line.isPlaceholder()
		nodes = append(nodes, n)
	}
	return nodes
}

// placeholderLayout is the format of one case, or the alternatives that a query may be.
func placeholderLayout(blocks [][]formatLine, depth int) ([]*node, error) {
	if blocks[0][0].tag() == "" {
		return blockLayout(blocks[0], blocks[1:], depth)
	}
	queries := &node{}
	for _, line := range slices.Concat(blocks...) {
		repeated := slices.ContainsFunc(queries.alternatives, func(n *node) bool { return n.tag == line.tag() })
		if line.tag() != "" && !repeated {
			alternative := line[1:].node(false)
			alternative.tag = line.tag()
			queries.open = queries.open || alternative.open
			queries.alternatives = append(queries.alternatives, alternative)
		}
	}
	return []*node{queries}, nil
}

// table finds the lines around a line of dots that are rows of one table, and how many lines make a row.
func table(lines []formatLine, dots int) (from, to, height int) {
	skipDots := func(at int) int {
		for at < len(lines) && len(lines[at]) == 0 {
			at++
		}
		return at
	}
	follows := func(later, earlier int) bool {
		if earlier < 0 || later+height > len(lines) {
			return false
		}
		return slices.EqualFunc(lines[later:later+height], lines[earlier:earlier+height], formatLine.continues)
	}
	for height = 1; !follows(skipDots(dots), dots-height); height++ {
		if height == maxLinesInRow {
			return 0, 0, 0
		}
	}
	from, to = dots-height, dots
	for follows(from, from-height) {
		from -= height
	}
	for follows(skipDots(to), from) && lines[skipDots(to)][0].sub != lines[from][0].sub {
		to = skipDots(to) + height
	}
	if to == dots {
		return 0, 0, 0
	}
	return from, to, height
}

// resolveCounts ties the names in counts and lengths to the fields in scope.
func resolveCounts(nodes []*node, scope []*field) error {
	find := func(name *expr) *field { return findCounter(scope, name) }
	for _, n := range nodes {
		for _, f := range n.fields {
			count := f.count.resolved(find)
			n.open = n.open || f.count != nil && count == nil
			f.count, f.length = count, f.length.resolved(find)
			if f.isSingle() {
				scope = append(slices.Clip(scope), f)
			}
		}
		for _, alternative := range n.alternatives {
			_ = resolveCounts([]*node{alternative}, scope) // only a loop can fail
			n.open = n.open || alternative.open
		}
		if !n.isLoop() {
			continue
		}
		count := n.count.resolved(find)
		if count == nil {
			return errors.New("the count of a table's rows is not among the values above it")
		}
		n.count = count
		if err := resolveCounts(n.body, scope); err != nil {
			return err
		}
	}
	return nil
}

// findCounter prefers the exact name, then the name without its row's index, then another case of it.
func findCounter(scope []*field, name *expr) *field {
	for _, matches := range []func(f *field) bool{
		func(f *field) bool { return f.base+f.sub == name.text+name.sub },
		func(f *field) bool { return f.base == strings.TrimRight(name.text, "01") },
		func(f *field) bool { return strings.EqualFold(f.base, name.text) },
	} {
		for _, f := range slices.Backward(scope) {
			if matches(f) {
				return f
			}
		}
	}
	return nil
}
