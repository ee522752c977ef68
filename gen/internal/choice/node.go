// Package choice holds the tree of choices behind a generated value, and the
// recorder that writes and replays it.
package choice

import "math"

// Kind says what a Node stands for.
type Kind uint8

// The kinds of node. Those before List are leaves.
const (
	Int    Kind = iota // an integer in Lo..Hi
	Char               // a character of a text or string
	Float              // a float64, held as its Ordinal
	Raw                // a random word of which nothing is known yet
	Word               // a random word whose range was learnt: Value<<Shift
	List               // Lo..Hi elements
	Group              // the draws of one scope
	Opaque             // a part of a value that is never edited
)

// Node is one choice or one scope. Nodes never change once they are in a tree,
// so trees share them.
type Node struct {
	Kind Kind
	// Shift scales the value: by bits in a Word, and by decimal places in a number of a text.
	// In a spec's record it counts the zeros that a decimal need not end in.
	Shift    uint8
	Counts   bool // the leaf is known to set how many elements or draws follow
	Fraction bool // the Word acts as a share of some range, as a float does
	Unsigned bool // Value is a uint64 with its top bit flipped
	Value    int64
	Lo, Hi   int64
	Goal     int64 // the simplest value
	Kids     []*Node
	// Tag is the part of a spec, or the Go type or value, that the node was read from.
	// Nodes with the same Tag play the same role.
	Tag any
}

// Number returns a leaf whose goal is the value in lo..hi nearest to zero.
func Number(kind Kind, value, lo, hi int64) *Node {
	return &Node{Kind: kind, Value: value, Lo: lo, Hi: hi, Goal: min(max(0, lo), hi)}
}

// Sequence returns a list that may have any length.
func Sequence(kids []*Node) *Node {
	return &Node{Kind: List, Hi: math.MaxInt64, Kids: kids}
}

// IsLeaf reports whether n holds a value.
func (n *Node) IsLeaf() bool { return n.Kind < List }

// WithValue returns n with the nearest value that its bounds allow.
func (n *Node) WithValue(value int64) *Node {
	value = min(max(value, n.Lo), n.Hi)
	if value == n.Value {
		return n
	}
	changed := *n
	changed.Value = value
	return &changed
}

// WithKids returns n with other children.
func (n *Node) WithKids(kids []*Node) *Node {
	changed := *n
	changed.Kids = kids
	return &changed
}

// Distance is how far a leaf is from its goal.
func (n *Node) Distance() uint64 {
	if n.Value < n.Goal {
		return uint64(n.Goal) - uint64(n.Value)
	}
	return uint64(n.Value) - uint64(n.Goal)
}

// Size counts the nodes of the tree.
func (n *Node) Size() int {
	size := 1
	for _, kid := range n.Kids {
		size += kid.Size()
	}
	return size
}

// Rewrite replaces each node, children first, by what edit returns, and deletes
// it if that is nil. A node is known by its position in the preorder of n.
func (n *Node) Rewrite(edit func(at int, n *Node) *Node) *Node {
	next := 0
	return n.rewrite(&next, edit)
}

func (n *Node) rewrite(next *int, edit func(int, *Node) *Node) *Node {
	at := *next
	*next++
	var kids []*Node
	for i, old := range n.Kids {
		kid := old.rewrite(next, edit)
		if kid != old && kids == nil {
			kids = append(make([]*Node, 0, len(n.Kids)), n.Kids[:i]...)
		}
		if kids != nil && kid != nil {
			kids = append(kids, kid)
		}
	}
	if kids != nil {
		n = n.WithKids(kids)
	}
	return edit(at, n)
}

// Ordinal maps floats to integers in the same order, and zero to zero.
func Ordinal(f float64) int64 {
	magnitude := int64(math.Float64bits(math.Abs(f)))
	if f < 0 {
		return -magnitude
	}
	return magnitude
}

// FromOrdinal is the inverse of Ordinal.
func FromOrdinal(ordinal int64) float64 {
	if ordinal < 0 {
		return -math.Float64frombits(uint64(-ordinal))
	}
	return math.Float64frombits(uint64(ordinal))
}
