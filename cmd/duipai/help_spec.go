package main

import "github.com/spf13/cobra"

// specTopic is a page of help, and runs nothing.
func specTopic() *cobra.Command {
	return &cobra.Command{
		Use:     "spec",
		Short:   "The language that describes an input",
		Example: "  duipai spec",
		Long: `A spec has one line for each line of the input. Indentation nests.

  n:1..2e5 r:l..n         integers; bounds are expressions over earlier names
  x:0..100 step 2         also: prime, pad 2, size (it slows the reference)
  p:0.00..1.00            a decimal; p:0..1 places 0..6 has any of those places
  x:{-1,1} d:{"L","R"}    one of these
  s:[a-z]{1..n}           a string; in pieces, s:[1-9][0-9]{0..n}
  s:brackets{n}           balanced, of n characters
  a[n]:1..1e9             n values; also: distinct, asc, desc
  p[i=2..n]:1..i-1        an array with an index
  f[i=1..n]:1..n where f[i] != i     a condition on each value
  "text"   A ~ B          a literal; no blank between two items
  repeat n                the block under it, n times; or repeat i=1..n
    then: distinct(x,y)  tree(u,v)  convex(x,y) [clockwise]  symmetric
    graph(u,v) [simple connected directed dag forest bipartite]
  until eof   until "0"   any number of times; or until eof 1..40
  | "+" x:1..9            alternatives, each with its own block
  require sum(n) <= 2e5   must hold; under an alternative, guards it
  let k = 0   k = k + 1   a counter
  bag S   put x in S   take x from S   x:in S      a multiset

In expressions: + - * / % ^   < <= > >= == !=   and or not   a[i]   x in S
  min max abs gcd len   sum(n) count(s,"A") min(a) max(a)   prev(r, 0)
A string's name is its length. See what a spec draws with: duipai gen -n 5`,
	}
}
