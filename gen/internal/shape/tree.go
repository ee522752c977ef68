// Package shape holds the shapes of arrays, strings, trees and graphs, for blocks and specs alike.
package shape

import (
	"math"
	"math/bits"
)

// Tree is a way to grow a tree, by joining each vertex to an earlier one.
type Tree uint8

// The shapes of trees.
const (
	Uniform Tree = iota
	Path
	Star
	Caterpillar
	Binary
	Deep // with short branches
	Hubs
	Broom  // a path that ends in a star
	Spider // long legs from one centre
	Wide   // eight children each
)

// Trees lists the shapes, each as often as it should be drawn.
var Trees = [16]Tree{Path, Path, Star, Caterpillar, Binary, Deep, Deep, Hubs, Broom, Spider, Wide}

// Parent picks one of the vertices 0..last for the vertex after them, in a tree
// of n vertices. upTo is uniform from 0 to its argument.
func (t Tree) Parent(last uint64, n int, upTo func(uint64) uint64) uint64 {
	switch t {
	case Path:
		return last
	case Star:
		return 0
	case Caterpillar:
		return min(last, (max(last, 1)-1)|1)
	case Binary:
		return last / 2
	case Deep:
		return last - min(last, upTo(2))
	case Broom:
		return min(last, uint64(n/2))
	case Spider:
		if last%uint64(1+math.Sqrt(float64(n))) == 0 {
			return 0
		}
		return last
	case Wide:
		return last / 8
	case Hubs:
		return upTo(last >> upTo(uint64(bits.Len64(last))))
	}
	return upTo(last)
}
