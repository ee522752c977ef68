package edit

import (
	"cmp"
	"slices"
)

// Integer is a type in which values are held.
type Integer interface{ ~int | ~int64 | ~uint64 }

// Ranking is a set of values, in order.
type Ranking[T Integer] []T

// NewRanking returns the distinct values, sorted.
func NewRanking[T Integer](values []T) Ranking[T] {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Rank counts the values of the set that are below v.
func (r Ranking[T]) Rank(v T) T {
	below, _ := slices.BinarySearch(r, v)
	return T(below)
}

// CloseGaps returns what v becomes when the set's values leave a permutation and the rest are re-ranked.
func (r Ranking[T]) CloseGaps(v T) T { return v - r.Rank(v) }

// Identity returns 0..n-1.
func Identity(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// SortedOrder returns the positions of the keys, from the least key to the greatest. Ties keep their order.
func SortedOrder[K any](keys []K, compare func(a, b K) int) []int {
	order := Identity(len(keys))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compare(keys[a], keys[b]), a-b) })
	return order
}

// Renumber returns the new number of each position, once those that are gone are deleted.
// A deleted position gets the number of the last one before it that stays, or else 0.
func Renumber(gone []bool) []int {
	numbers, kept := make([]int, len(gone)), 0
	for i := range gone {
		if !gone[i] {
			kept++
		}
		numbers[i] = max(kept-1, 0)
	}
	return numbers
}

// RenumberIndex returns where an index points once a span of positions is deleted.
// If it pointed into the span, heir says where, given its place in the span.
func RenumberIndex[T Integer](index T, gone Span, heir func(place int) T) T {
	switch {
	case index < T(gone.From):
		return index
	case index < T(gone.To):
		return heir(int(index) - gone.From)
	}
	return index - T(gone.Len())
}

// Sets are disjoint sets of 0..n-1. Each is known by its least member.
type Sets []int

// NewSets returns n sets of one member each.
func NewSets(n int) Sets { return Identity(n) }

// Find returns the least member of the set that holds x.
func (s Sets) Find(x int) int {
	for s[x] != x {
		s[x] = s[s[x]]
		x = s[x]
	}
	return x
}

// Join merges the sets of a and b, and reports whether they were apart.
func (s Sets) Join(a, b int) bool {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
