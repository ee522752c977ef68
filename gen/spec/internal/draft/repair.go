package draft

import (
	"fmt"
	"slices"
)

// fitFormat makes a format's layout read the samples. Formats are often loose, so a line
// that does not fit is read in another way, and the block may be that of one case among several.
func fitFormat(blocks [][]formatLine, samples []cursor) ([]*node, error) {
	var firstErr error
	for _, mend := range []bool{false, true} {
		for _, repeat := range []func([]*node) []*node{once, countedCases, untilSentinel(samples), untilEnd} {
			nodes, err := formatLayout(blocks)
			if err != nil {
				return nil, err
			}
			nodes = repeat(nodes)
			err = fitLines(nodes, samples, mend)
			if err == nil {
				return nodes, nil
			}
			if firstErr == nil {
				firstErr = err
			}
			if mend || len(samples) == 0 {
				break // a mended line reads anything, which is no evidence of cases
			}
		}
	}
	return nil, firstErr
}

func once(nodes []*node) []*node { return nodes }

func countedCases(nodes []*node) []*node {
	cases := &field{}
	return []*node{{fields: []*field{cases}}, {count: nameOf(cases), body: nodes}}
}

func untilSentinel(samples []cursor) func([]*node) []*node {
	return func(nodes []*node) []*node { return []*node{{body: nodes, sentinel: sentinel(samples)}} }
}

func untilEnd(nodes []*node) []*node { return []*node{{body: nodes}} }

// fitLines gives each open line a shape. With mend, it also changes the lines that cannot read their rows.
func fitLines(nodes []*node, samples []cursor, mend bool) error {
	respaced := map[*node]bool{}
	for {
		m := newMatcher()
		if m.readAll(nodes, samples) {
			return closeLines(nodes, m)
		}
		n := m.failed
		if !mend || n == nil || n.isLoop() || n.open || len(m.at.rows) == 0 {
			return fmt.Errorf("it does not fit %s", m.at)
		}
		n.open = respaced[n] || !respace(n)
		respaced[n] = true
	}
}

// respace turns a line's string into an array, or its array into a string.
func respace(n *node) bool {
	i := slices.IndexFunc(n.fields, func(f *field) bool { return f.count != nil || f.length != nil })
	if i >= 0 {
		f := n.fields[i]
		f.count, f.length, f.letters = f.length, f.count, !f.letters
	}
	return i >= 0
}

func closeLines(nodes []*node, m *matcher) error {
	for _, n := range nodes {
		if err := closeLines(n.body, m); err != nil {
			return err
		}
		if !n.open {
			continue
		}
		rows := m.open[n]
		if len(rows) == 0 {
			return fmt.Errorf("it leaves a line unclear, and no sample shows that line")
		}
		var scope []*field
		for b := rows[0].known; b != nil; b = b.next {
			scope = append(scope, b.field)
		}
		shapes := fitRows(rows, scope, true)
		if len(shapes) == 0 {
			return fmt.Errorf("no shape fits all the lines such as %.40q", rows[0].tokens)
		}
		fitted := shapes[0].node
		if len(fitted.fields) == len(n.fields) {
			for i, f := range fitted.fields {
				f.base, f.sub = n.fields[i].base, n.fields[i].sub
			}
		}
		*n = *fitted
	}
	return nil
}
