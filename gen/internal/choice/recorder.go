package choice

import (
	"context"
	"slices"
)

// lookahead is how many nodes of the wrong kind a replay steps over.
const lookahead = 4

// Recorder writes down the choices of one run of a generator and, in a replay,
// supplies them. Each scope replays only its own children, so an edit in one
// scope cannot misalign another.
type Recorder struct {
	scopes    []scope
	written   []*Node // the children of all open scopes
	Replaying bool
	Missing   int // draws that the replayed tree had no node for
}

type scope struct {
	old   *Node
	next  int // the first child of old not yet replayed
	start int // where the scope's children begin in written
}

// NewRecorder returns a recorder that replays tree, or only records if tree is nil.
func NewRecorder(tree *Node) *Recorder {
	return &Recorder{scopes: []scope{{old: tree}}, Replaying: tree != nil}
}

// Next returns the node to replay for a draw of the given kind, or nil.
func (r *Recorder) Next(kind Kind) *Node {
	if top := &r.scopes[len(r.scopes)-1]; top.old != nil {
		kids := top.old.Kids
		for i := top.next; i < min(len(kids), top.next+lookahead); i++ {
			if found := kids[i].Kind; found == kind || kind == Raw && found == Word {
				top.next = i + 1
				return kids[i]
			}
		}
	}
	if r.Replaying {
		r.Missing++
	}
	return nil
}

// Leaf records a draw. In a replay it ignores fresh and returns the old value,
// clamped to the new bounds, or the goal if there is none.
func (r *Recorder) Leaf(kind Kind, fresh, lo, hi, goal int64) int64 {
	old := r.Next(kind)
	switch {
	case old != nil:
		fresh = min(max(old.Value, lo), hi)
	case r.Replaying:
		fresh = goal
	}
	if old == nil || old.Value != fresh || old.Lo != lo || old.Hi != hi || old.Goal != goal {
		old = &Node{Kind: kind, Value: fresh, Lo: lo, Hi: hi, Goal: goal}
	}
	r.Write(old)
	return fresh
}

// Write adds a node to the open scope.
func (r *Recorder) Write(n *Node) { r.written = append(r.written, n) }

// Unwrite takes back the last node of the open scope.
func (r *Recorder) Unwrite() { r.written = r.written[:len(r.written)-1] }

// Open starts a List or Group, and returns how many children it has to replay.
func (r *Recorder) Open(kind Kind) int {
	old := r.Next(kind)
	r.scopes = append(r.scopes, scope{old: old, start: len(r.written)})
	if old == nil {
		return 0
	}
	return len(old.Kids)
}

// Close ends the open scope. The bounds are those of a list's length.
func (r *Recorder) Close(kind Kind, lo, hi int64) {
	top := r.scopes[len(r.scopes)-1]
	r.scopes = r.scopes[:len(r.scopes)-1]
	node, kids := top.old, r.written[top.start:]
	if node == nil || node.Lo != lo || node.Hi != hi || !slices.Equal(node.Kids, kids) {
		node = &Node{Kind: kind, Lo: lo, Hi: hi, Kids: slices.Clone(kids)}
	}
	r.written = append(r.written[:top.start], node)
}

// Unrecorded runs draw, and keeps no record of its choices.
func (r *Recorder) Unrecorded(draw func()) {
	r.Open(Group)
	draw()
	r.Close(Group, 0, 0)
	r.Unwrite()
}

type recorderKey struct{}

// Attach returns a context through which a generator that keeps its own record finds r.
func (r *Recorder) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, recorderKey{}, r)
}

// RecorderIn returns the recorder attached to ctx, or nil.
func RecorderIn(ctx context.Context) *Recorder {
	r, _ := ctx.Value(recorderKey{}).(*Recorder)
	return r
}

// Tree returns all that was recorded.
func (r *Recorder) Tree() *Node { return &Node{Kind: Group, Kids: slices.Clone(r.written)} }
