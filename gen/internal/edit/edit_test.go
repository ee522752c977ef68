package edit

import (
	"cmp"
	"math"
	"reflect"
	"testing"
)

func TestBisectFindsEveryThreshold(t *testing.T) {
	for _, threshold := range []uint64{1, 2, 3, 900, 65537, 1 << 40, math.MaxUint64} {
		calls := 0
		got := Least(0, math.MaxUint64, func(n uint64) bool { calls++; return n >= threshold })
		if got != threshold || calls > 72 {
			t.Errorf("threshold %d: got %d in %d calls", threshold, got, calls)
		}
	}
}

func TestEdits(t *testing.T) {
	var widths []int
	Halving(func() int { return 10 }, 4, func(width int) { widths = append(widths, width) })
	sets := NewSets(4)
	joined := []bool{sets.Join(3, 1), sets.Join(2, 3), sets.Join(1, 2)}
	renumbered := Map(Identity(5), func(i int) int { return RenumberIndex(i, Span{1, 3}, func(place int) int { return 10 + place }) })
	for name, c := range map[string][2]any{
		"chunks":         {Chunks(5, 2), []Span{{3, 5}, {1, 3}, {0, 1}}},
		"halving":        {widths, []int{10, 5, 3}},
		"without":        {Without([]int{5, 6, 7, 8}, Span{1, 3}.Flags(4)), []int{5, 8}},
		"ranks":          {Map([]int{9, -4, 7}, NewRanking([]int{9, 7, 9, -4}).Rank), []int{2, 0, 1}},
		"closing gaps":   {Map([]int{5, 1, 3}, NewRanking([]int{4, 2}).CloseGaps), []int{3, 1, 2}},
		"sorted order":   {SortedOrder([]int{7, 3, 7, 3}, cmp.Compare), []int{1, 3, 0, 2}},
		"renumber":       {Renumber([]bool{true, false, false, true, false}), []int{0, 0, 1, 1, 2}},
		"renumber index": {renumbered, []int{0, 10, 11, 1, 2}},
		"join":           {joined, []bool{true, true, false}},
		"find":           {Map(Identity(4), sets.Find), []int{0, 1, 1, 1}},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}
