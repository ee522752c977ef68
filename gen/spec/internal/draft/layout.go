package draft

// node is one statement of a spec: a line, a loop, or a set of alternatives.
type node struct {
	fields []*field // of a line

	// open marks a line of unknown shape. It reads any line, and is then fitted to what it read.
	open bool

	body     []*node // of a loop
	count    *expr   // nil if the loop ends at its sentinel, or at the end of the input
	sentinel string

	alternatives []*node // lines, each with a tag
	tag          string
}

// field is a value on a line, or a row of them.
type field struct {
	base, sub string // as the statement writes it: x and 1 for x_1
	name      string // in the spec
	count     *expr  // of an array
	letters   bool   // a string, whatever its tokens look like
	length    *expr  // of a string, where the format gives it
}

func (n *node) isLoop() bool { return n.body != nil }

func (f *field) isSingle() bool { return f.count == nil && !f.letters }

// place is where a field stands.
type place struct {
	*field
	line  *node
	loops []*node // outermost first
}

// places lists the fields of a layout in the order of reading.
func places(nodes []*node) []place {
	var all []place
	var visit func(nodes, loops []*node)
	visit = func(nodes, loops []*node) {
		for _, n := range nodes {
			for _, f := range n.fields {
				all = append(all, place{f, n, loops})
			}
			visit(n.alternatives, loops)
			if n.isLoop() {
				visit(n.body, append(loops[:len(loops):len(loops)], n))
			}
		}
	}
	visit(nodes, nil)
	return all
}

// loop returns the innermost loop around the field, or nil.
func (p place) loop() *node {
	if len(p.loops) == 0 {
		return nil
	}
	return p.loops[len(p.loops)-1]
}

// visibleAt reports whether a later field may name this one.
func (p place) visibleAt(later place) bool {
	depth := len(p.loops)
	if p.line.tag != "" && p.line != later.line {
		return false
	}
	return depth == 0 || depth <= len(later.loops) && later.loops[depth-1] == p.loop()
}

// counters returns the fields that give the count of a loop or an array, or the length of a string.
func counters(nodes []*node) map[*field]bool {
	found := map[*field]bool{}
	mark := func(e *expr) {
		for _, name := range e.names() {
			found[name.field] = true
		}
	}
	for _, p := range places(nodes) {
		mark(p.count)
		mark(p.length)
		for _, loop := range p.loops {
			mark(loop.count)
		}
	}
	return found
}
