// Package edit holds the small algorithms that minimizing needs whatever it edits:
// a tree of choices, a text, a tape of draws or the record of a spec.
package edit

// Span is the positions From..To-1.
type Span struct{ From, To int }

// Len counts the positions.
func (s Span) Len() int { return s.To - s.From }

// Holds reports whether i is one of the positions.
func (s Span) Holds(i int) bool { return s.From <= i && i < s.To }

// Flags marks the span among n positions.
func (s Span) Flags(n int) []bool {
	flags := make([]bool, n)
	for i := s.From; i < s.To; i++ {
		flags[i] = true
	}
	return flags
}

// Positions lists them.
func (s Span) Positions() []int { return Map(Identity(s.Len()), func(i int) int { return s.From + i }) }

// Chunks cuts 0..n-1 into spans of the given width, last first.
func Chunks(n, width int) (spans []Span) {
	for to := n; to > 0; to -= width {
		spans = append(spans, Span{max(0, to-width), to})
	}
	return spans
}

// Halving calls visit with widths from the whole length down to 1, as long as that
// makes no more than the given number of pieces. The length may fall meanwhile.
func Halving(length func() int, pieces int, visit func(width int)) {
	for width := length(); width > 0 && length() <= width*pieces; width = min((width+1)/2, length()) {
		visit(width)
		if width == 1 {
			return
		}
	}
}

// Without returns the items that are not marked as gone.
func Without[T any](items []T, gone []bool) []T {
	kept := make([]T, 0, len(items)-Count(gone))
	for i, item := range items {
		if !gone[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// Count counts the flags that are set.
func Count(flags []bool) (count int) {
	for _, flag := range flags {
		if flag {
			count++
		}
	}
	return count
}

// Map applies a function to each item.
func Map[A, B any](items []A, to func(A) B) []B {
	mapped := make([]B, len(items))
	for i, item := range items {
		mapped[i] = to(item)
	}
	return mapped
}

// Group gathers the items that have the same key, in order of first appearance.
func Group[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	place := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		i, known := place[key]
		if !known {
			i = len(groups)
			place[key], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// First returns at most the first n items.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }
