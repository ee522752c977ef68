package shrink

import (
	"cmp"
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// format says what a tree stands for.
type format uint8

const (
	ofChoices format = iota // the draws of a generator, which may hold records
	ofValue                 // a Go value
	ofText                  // lines of tokens
	ofRecord                // a text that a Grammar has read
)

// view is a tree laid out in preorder. Passes name nodes by their position in it.
type view struct {
	format format
	nodes  []*choice.Node
	parent []int32
	end    []int32 // the position after the node's last descendant
	depth  []int32

	// Found on first use.
	guessed []sequence
	axes    []placedAxis
	tried   map[triedCut]bool
	widths  map[int]int // of the elements that a leaf counts
}

func newView(root *choice.Node, f format) *view {
	size := root.Size()
	v := &view{
		format: f, widths: map[int]int{}, tried: map[triedCut]bool{},
		nodes:  make([]*choice.Node, 0, size),
		parent: make([]int32, size), end: make([]int32, size), depth: make([]int32, size),
	}
	v.add(root, -1, 0)
	return v
}

func (v *view) add(n *choice.Node, parent, depth int32) {
	at := len(v.nodes)
	v.nodes, v.parent[at], v.depth[at] = append(v.nodes, n), parent, depth
	for _, kid := range n.Kids {
		v.add(kid, int32(at), depth+1)
	}
	v.end[at] = int32(len(v.nodes))
}

func (v *view) root() *choice.Node { return v.nodes[0] }
func (v *view) size(at int) int    { return int(v.end[at]) - at }
func (v *view) length(at int) int  { return len(v.nodes[at].Kids) }

// holds reports whether inner is outer or one of its descendants.
func (v *view) holds(outer, inner int) bool { return outer <= inner && inner < int(v.end[outer]) }

func (v *view) kids(at int) []int {
	kids := make([]int, 0, v.length(at))
	for kid := at + 1; kid < int(v.end[at]); kid = int(v.end[kid]) {
		kids = append(kids, kid)
	}
	return kids
}

// within lists the nodes of a subtree that match.
func (v *view) within(at int, match func(*choice.Node) bool) (found []int) {
	for i := at; i < int(v.end[at]); i++ {
		if match(v.nodes[i]) {
			found = append(found, i)
		}
	}
	return found
}

// all lists the nodes of the whole tree that match.
func (v *view) all(match func(*choice.Node) bool) []int { return v.within(0, match) }

// values lists the values of some leaves.
func (v *view) values(leaves []int) []int64 {
	return edit.Map(leaves, func(at int) int64 { return v.nodes[at].Value })
}

// heaviest keeps the largest few of the subtrees.
func (v *view) heaviest(places []int, few int) []int {
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(v.size(b), v.size(a)) })
	return edit.First(places, few)
}

// lowerable lists the leaves that are not yet at their goal.
func (v *view) lowerable() []int {
	return v.all(func(n *choice.Node) bool { return n.IsLeaf() && n.Value != n.Goal })
}

func isList(n *choice.Node) bool { return n.Kind == choice.List }
func isWord(n *choice.Node) bool { return n.Kind == choice.Raw || n.Kind == choice.Word }

// isInteger is true of leaves on which arithmetic means something.
func isInteger(n *choice.Node) bool {
	return n.Kind == choice.Int || n.Kind == choice.Word && !n.Fraction
}

// mayCount is true of a leaf that could give the number of the draws after it.
func mayCount(n *choice.Node) bool {
	return (n.Kind == choice.Int || isCountWord(n)) && n.Value > max(n.Lo, 0)
}

func isCountWord(n *choice.Node) bool { return n.Kind == choice.Word && n.Counts }

// patch maps positions to the nodes that replace them; nil deletes one.
type patch map[int]*choice.Node

// apply returns the patched tree. A replaced node hides any patch inside it.
func (v *view) apply(p patch) *choice.Node {
	return v.patched(0, p, slices.Sorted(maps.Keys(p)))
}

// patched rebuilds the subtree at a position; places are the patched positions inside it.
func (v *view) patched(at int, p patch, places []int) *choice.Node {
	if len(places) == 0 {
		return v.nodes[at]
	}
	if places[0] == at {
		return p[at]
	}
	kids := make([]*choice.Node, 0, v.length(at))
	for kid := at + 1; kid < int(v.end[at]); kid = int(v.end[kid]) {
		inside := 0
		for inside < len(places) && places[inside] < int(v.end[kid]) {
			inside++
		}
		if node := v.patched(kid, p, places[:inside]); node != nil {
			kids = append(kids, node)
		}
		places = places[inside:]
	}
	return v.nodes[at].WithKids(kids)
}

// with returns the tree with one leaf changed, or as it is if the bounds forbid the value.
func (v *view) with(at int, value int64) *choice.Node {
	if n := v.nodes[at]; value < n.Lo || value > n.Hi || value == n.Value {
		return v.root()
	}
	return v.apply(patch{at: v.nodes[at].WithValue(value)})
}

// mapped returns the tree with the given leaves, in ascending order, changed.
func (v *view) mapped(leaves []int, change func(*choice.Node) int64) *choice.Node {
	return v.root().Rewrite(func(at int, n *choice.Node) *choice.Node {
		if len(leaves) > 0 && leaves[0] == at {
			leaves = leaves[1:]
			return n.WithValue(change(n))
		}
		return n
	})
}

func equal(a, b *choice.Node) bool {
	return a == b || a.Kind == b.Kind && a.Kind != choice.Opaque && a.Value == b.Value && slices.EqualFunc(a.Kids, b.Kids, equal)
}
