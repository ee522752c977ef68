// Package input holds the inputs of the built-in problems, one file a problem.
//
// A problem P has a type P, whose String method writes the contest's text; a
// function ParseP, which reads that text and names the line of any fault; and a
// generator GenP. A generator stays within reach of the naive solver, unless
// [gen.Case] asks for the contest's full limits.
//
// A parser checks the format and the limits. Promises that take search to
// check, such as "exactly one solution", are left to package catalog.
package input
