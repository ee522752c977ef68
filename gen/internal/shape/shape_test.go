package shape

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func sequence(numbers Numbers, n int, lo, hi int64) []int64 {
	var s Sequence
	s.Start(numbers, 7)
	r, values := rand.New(rand.NewPCG(1, 2)), make([]int64, n)
	for i := range values {
		values[i] = s.At(r, i, n, lo, hi)
	}
	return values
}

func TestEveryShapeKeepsToItsRange(t *testing.T) {
	ranges := [][2]int64{{0, 0}, {-1, 1}, {-9, -5}, {1, 1e9}, {math.MinInt64, math.MaxInt64}, {math.MaxInt64 - 1, math.MaxInt64}, {math.MinInt64, math.MinInt64 + 1}}
	for numbers := range MedianPivotKiller + 1 {
		for _, bounds := range ranges {
			for _, n := range []int{1, 2, 7, 600} {
				if values := sequence(numbers, n, bounds[0], bounds[1]); slices.Min(values) < bounds[0] || slices.Max(values) > bounds[1] {
					t.Errorf("shape %d leaves %v", numbers, bounds)
				}
			}
		}
	}
}

func TestAMajorityIsBare(t *testing.T) {
	counts := map[int64]int{}
	for _, value := range sequence(Majority, 100, 1, 1e9) {
		counts[value]++
	}
	if !slices.Contains(slices.Collect(maps.Values(counts)), 51) {
		t.Errorf("got %v", counts)
	}
}

// comparisons counts those of a quicksort with Hoare's partition.
func comparisons(a []int64, pivotOf func([]int64) int64) (count int) {
	if len(a) < 2 {
		return 0
	}
	pivot, i, j := pivotOf(a), 0, len(a)-1
	for i <= j {
		for a[i] < pivot {
			i++
		}
		for a[j] > pivot {
			j--
		}
		if i <= j {
			a[i], a[j], i, j = a[j], a[i], i+1, j-1
		}
	}
	return len(a) + comparisons(a[:j+1], pivotOf) + comparisons(a[i:], pivotOf)
}

func TestKillersMakeQuicksortQuadratic(t *testing.T) {
	for killer, pivotOf := range map[Numbers]func([]int64) int64{
		MiddlePivotKiller: func(a []int64) int64 { return a[(len(a)-1)/2] },
		MedianPivotKiller: func(a []int64) int64 { return slices.Sorted(slices.Values([]int64{a[0], a[len(a)/2], a[len(a)-1]}))[1] },
	} {
		usual, worst := comparisons(sequence(Even, 2000, 1, 1e9), pivotOf), comparisons(sequence(killer, 2000, 1, 1e9), pivotOf)
		if worst < 10*usual {
			t.Errorf("shape %d takes %d comparisons, and random values %d", killer, worst, usual)
		}
	}
}

// scans counts the edges that Bellman–Ford with a queue looks at.
func scans(n int, edges []Edge) (count int) {
	out := make([][]Edge, n)
	for _, e := range edges {
		out[e.U], out[e.V] = append(out[e.U], e), append(out[e.V], Edge{e.V, e.U, e.Weight})
	}
	distance, queued := slices.Repeat([]int64{math.MaxInt64}, n), make([]bool, n)
	distance[0] = 0
	for queue := []int64{0}; len(queue) > 0; queue = queue[1:] {
		queued[queue[0]] = false
		for _, e := range out[queue[0]] {
			count++
			if next := distance[e.U] + e.Weight; next < distance[e.V] {
				distance[e.V] = next
				if !queued[e.V] {
					queue, queued[e.V] = append(queue, e.V), true
				}
			}
		}
	}
	return count
}

func TestWorstGraphsSlowAQueue(t *testing.T) {
	const n = 4000
	r := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []Edges{Shortcuts, ThinGrid} {
		edges := Graph{Vertices: n, Count: 2 * n, Heaviest: 1e9, Simple: true, Connected: true, Edges: shape}.Build(r)
		r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
		if each := scans(n, edges) / (2 * len(edges)); each < 40 {
			t.Errorf("shape %d has each edge scanned %d times", shape, each)
		}
	}
}

func TestThueMorseStringsCollide(t *testing.T) {
	var hashes [2]uint64
	for row := range hashes {
		letters := make([]int64, MorseLength)
		Word{Shape: ThueMorse, Other: 1, Row: row}.Fill(rand.New(rand.NewPCG(1, 2)), letters)
		if letters[0] != int64(row) {
			t.Fatal("the second is not the complement of the first")
		}
		for _, letter := range letters {
			hashes[row] = hashes[row]*131 + uint64(letter)
		}
	}
	if hashes[0] != hashes[1] {
		t.Error("the hashes differ")
	}
}
