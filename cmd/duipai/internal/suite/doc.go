// Package suite holds only tests. They plant realistic bugs in problems of many
// input shapes, and measure how often minimizing ends at the smallest valid input.
package suite
