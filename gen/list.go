package gen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// List draws minLen..maxLen elements; the length ramps up like [Source.Size].
// For a count drawn earlier, pass it as both bounds: the minimizer lowers the
// count when it deletes an element.
func List[T any](s *Source, minLen, maxLen int, element func(i int) T) []T {
	list := make([]T, s.openList(minLen, maxLen))
	if s.recorder == nil {
		for i := range list {
			list[i] = element(i)
		}
		return list
	}
	for i := range list {
		s.enter()
		list[i] = element(i)
		s.leave()
	}
	s.closeList(minLen, maxLen)
	return list
}

// openList returns the length of the list that it starts.
func (s *Source) openList(minLen, maxLen int) int {
	if minLen < 0 {
		s.Fail(fmt.Errorf("the length %d is negative", minLen))
	}
	maxLen = s.ceiling(minLen, maxLen)
	length := s.freshSize(minLen, maxLen)
	if s.recorder != nil {
		if recorded := s.recorder.Open(choice.List); s.recorder.Replaying {
			length = min(max(recorded, minLen), maxLen)
			if length-recorded > s.patience {
				s.Discard()
			}
		}
	}
	return length
}

func (s *Source) closeList(minLen, maxLen int) {
	if s.recorder != nil {
		s.recorder.Close(choice.List, int64(minLen), int64(s.ceiling(minLen, maxLen)))
	}
}

// String draws minLen..maxLen characters of alphabet. They shrink toward its first.
func (s *Source) String(alphabet string, minLen, maxLen int) string {
	letters := []rune(alphabet)
	if len(letters) == 0 {
		s.Fail(errors.New("the alphabet is empty"))
	}
	return string(List(s, minLen, maxLen, func(int) rune { return letters[s.Int(0, len(letters)-1)] }))
}

// Permutation draws an order of 0..n-1. It shrinks to the identity.
func (s *Source) Permutation(n int) []int {
	order := make([]int, s.openList(n, n))
	if s.replaying() {
		s.replayOrder(order)
	} else {
		s.shuffle(order)
	}
	if s.recorder != nil {
		for _, value := range order {
			s.recorder.Write(choice.Number(choice.Int, int64(value), 0, int64(n-1)))
		}
	}
	s.closeList(n, n)
	return order
}

// replayOrder ranks the recorded values, so that any edit of them is a
// permutation, and a deletion keeps the rest in their relative order.
func (s *Source) replayOrder(order []int) {
	keys := slices.Repeat([]int64{int64(len(order))}, len(order))
	for i := range keys {
		if old := s.recorder.Next(choice.Int); old != nil {
			keys[i] = old.Value
		}
	}
	for rank, place := range edit.SortedOrder(keys, cmp.Compare) {
		order[place] = rank
	}
}

// shuffle is mostly uniform, and now and then nearly sorted or nearly reversed.
func (s *Source) shuffle(order []int) {
	for i := range order {
		order[i] = i
	}
	if s.bytes != nil {
		s.bytes.shuffle(order)
		return
	}
	shape := s.upTo(15)
	if shape == 0 {
		slices.Reverse(order)
	}
	for i := len(order) - 1; i > 0; i-- {
		if shape > 1 || s.upTo(uint64(len(order))) == 0 {
			j := s.upTo(uint64(i))
			order[i], order[j] = order[j], order[i]
		}
	}
}
