// Package gen builds generators of test inputs, draws cases from a seed, and
// minimizes the ones that fail.
//
// Every generator is a gopter.Gen, so these and gopter's own mix freely. The
// plainest way to write one is [Custom] with the draws of a [Source].
//
// A [Minimizer] edits the choices that a generator made and runs it again, so a
// minimized input is always one that the generator can make. Given a validity
// check, it edits the value or its text as well.
package gen
