// Package optimized holds the pruned solvers of the built-in problems, each
// named for its problem and its technique. The comment on a pruning rule says
// why it is sound.
//
// The solvers take plain Go values that lie within the problem's limits, and do
// not check them. They share no code with package reference, against which they
// are tested.
package optimized
