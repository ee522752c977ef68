package harness_test

import "slices"

// Three data structures with a planted bug each, and their models.

type entry struct{ key, value int }

// recentList is an LRU cache as a list, oldest first.
type recentList struct {
	capacity int
	entries  []entry
}

func newRecentList(capacity int) *recentList { return &recentList{capacity: capacity} }

func (c *recentList) Get(key int) (int, bool) {
	i := slices.IndexFunc(c.entries, func(e entry) bool { return e.key == key })
	if i < 0 {
		return 0, false
	}
	e := c.entries[i]
	c.entries = append(slices.Delete(c.entries, i, i+1), e)
	return e.value, true
}

func (c *recentList) Put(key, value int) {
	c.entries = append(slices.DeleteFunc(c.entries, func(e entry) bool { return e.key == key }), entry{key, value})
	c.entries = c.entries[max(len(c.entries)-c.capacity, 0):]
}

type lru struct {
	capacity int
	values   map[int]int
	order    []int
}

func newLRU(capacity int) *lru { return &lru{capacity: capacity, values: map[int]int{}} }

func (c *lru) touch(key int) {
	c.order = append(slices.DeleteFunc(c.order, func(k int) bool { return k == key }), key)
}

// Get has the bug: it does not touch the key.
func (c *lru) Get(key int) (int, bool) {
	value, ok := c.values[key]
	return value, ok
}

func (c *lru) Put(key, value int) {
	c.values[key] = value
	c.touch(key)
	if len(c.order) > c.capacity {
		delete(c.values, c.order[0])
		c.order = c.order[1:]
	}
}

type sortedList struct{ values []int }

func newSortedList() *sortedList { return new(sortedList) }

func (s *sortedList) Push(v int) {
	s.values = append(s.values, v)
	slices.Sort(s.values)
}

func (s *sortedList) Delete(v int) {
	i := slices.Index(s.values, v)
	s.values = slices.Delete(s.values, i, i+1)
}

func (s *sortedList) Pop() int {
	least := s.values[0]
	s.values = s.values[1:]
	return least
}

type minHeap struct{ values []int }

func newMinHeap() *minHeap { return new(minHeap) }

func (h *minHeap) Push(v int) {
	h.values = append(h.values, v)
	for i := len(h.values) - 1; i > 0 && h.values[i] < h.values[(i-1)/2]; i = (i - 1) / 2 {
		h.values[i], h.values[(i-1)/2] = h.values[(i-1)/2], h.values[i]
	}
}

// removeAt has the bug: the value that fills the hole may have to move up.
func (h *minHeap) removeAt(i int) {
	last := len(h.values) - 1
	h.values[i], h.values = h.values[last], h.values[:last]
	for child := 2*i + 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h.values[child+1] < h.values[child] {
			child++
		}
		if h.values[i] <= h.values[child] {
			return
		}
		h.values[i], h.values[child] = h.values[child], h.values[i]
	}
}

func (h *minHeap) Delete(v int) { h.removeAt(slices.Index(h.values, v)) }

func (h *minHeap) Pop() int {
	least := h.values[0]
	h.removeAt(0)
	return least
}

type plainArray []int

func newPlainArray(n int) plainArray { return make(plainArray, n) }

func (a plainArray) Add(from, to, amount int) {
	for i := from; i <= to; i++ {
		a[i] += amount
	}
}

func (a plainArray) Sum(from, to int) (total int) {
	for _, v := range a[from : to+1] {
		total += v
	}
	return total
}

type segmentTree struct {
	n             int
	sums, pending []int
}

func newSegmentTree(n int) *segmentTree { return &segmentTree{n, make([]int, 4*n), make([]int, 4*n)} }

func (t *segmentTree) Add(from, to, amount int) { t.visit(1, 0, t.n-1, from, to, amount) }
func (t *segmentTree) Sum(from, to int) int     { return t.visit(1, 0, t.n-1, from, to, 0) }

func (t *segmentTree) visit(node, lo, hi, from, to, amount int) int {
	if to < lo || hi < from {
		return 0
	}
	if from <= lo && hi <= to {
		t.sums[node] += amount * (hi - lo + 1)
		t.pending[node] += amount
		return t.sums[node]
	}
	middle := (lo + hi) / 2
	if pending := t.pending[node]; pending != 0 {
		t.sums[2*node] += pending * (middle - lo + 1)
		t.sums[2*node+1] += pending * (hi - middle)
		t.pending[2*node], t.pending[2*node+1], t.pending[node] = pending, pending, 0 // the bug: it should add
	}
	total := t.visit(2*node, lo, middle, from, to, amount) + t.visit(2*node+1, middle+1, hi, from, to, amount)
	t.sums[node] = t.sums[2*node] + t.sums[2*node+1]
	return total
}
