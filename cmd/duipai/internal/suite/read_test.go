package suite

import (
	"strconv"
	"strings"
)

const billion = 1_000_000_000

func must(holds bool) {
	if !holds {
		panic("illegal input")
	}
}

// lines is the strict reader of the validity checks.
type lines []string

func (in *lines) words(count int) []string {
	words := strings.Fields((*in)[0])
	*in = (*in)[1:]
	must(len(words) == count)
	return words
}

func (in *lines) numbers(count, lo, hi int) []int {
	values := make([]int, count)
	for i, word := range in.words(count) {
		values[i] = within(word, lo, hi)
	}
	return values
}

func (in *lines) number(lo, hi int) int { return in.numbers(1, lo, hi)[0] }

func within(word string, lo, hi int) int {
	value, err := strconv.Atoi(word)
	must(err == nil && lo <= value && value <= hi && strconv.Itoa(value) == word)
	return value
}

// tokens is the trusting reader of the solvers.
type tokens []string

func (in *tokens) word() string {
	word := (*in)[0]
	*in = (*in)[1:]
	return word
}

func (in *tokens) number() int {
	value, _ := strconv.Atoi(in.word())
	return value
}

func (in *tokens) numbers(count int) []int {
	values := make([]int, count)
	for i := range values {
		values[i] = in.number()
	}
	return values
}

func (in *tokens) array() []int { return in.numbers(in.number()) }
