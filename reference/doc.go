// Package reference holds a naive solver for each built-in problem, written to
// be plainly right on reading, whatever that costs in time.
//
// The solvers take plain Go values that lie within the problem's limits, and do
// not check them. They share no code with package optimized, since a shared bug
// would agree with itself.
package reference
