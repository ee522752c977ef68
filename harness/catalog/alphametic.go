package catalog

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

const alphameticManual = `In the base-N sum X + Y = Z, the first N capitals stand for the digits 0 to N-1,
one each. Find which is which.

Input: N, from 1 to 26; then X, Y and Z, each of N letters, highest digit first.
Every letter must occur, and exactly one map must work.
Output: the digits of A, B, C, ... on one line.

Numbers may start with zeros, and no carry leaves the top column. The naive
solver declines N above 10. An input is refused if a few seconds of search cannot
count its solutions, as can happen in a high base when most columns repeat.
`

func alphameticAnswer(digits []int) string {
	return strings.Trim(fmt.Sprint(digits), "[]") + "\n"
}

// alphameticPromise checks the promise that exactly one map works.
func alphameticPromise(a input.Alphametic) error {
	switch count, sure := optimized.AlphameticCount(a.X, a.Y, a.Z); {
	case !sure:
		return fmt.Errorf("%w whether exactly one map works", errUndecided)
	case count == 0:
		return errors.New("no map makes the sum true")
	case count > 1:
		return errors.New("more than one map makes the sum true")
	}
	return nil
}

func alphameticBeyondReference(a input.Alphametic) bool { return len(a.X) > 10 }

// alphameticSmaller yields a fixed sample of sums in lower bases, lowest first.
// No edit of a sum stays true when its base changes.
func alphameticSmaller(a input.Alphametic) iter.Seq[input.Alphametic] {
	const samples = 2000
	return func(yield func(input.Alphametic) bool) {
		drawer := gen.NewDrawer[input.Alphametic](input.GenAlphametic())
		defer drawer.Close()
		seen := map[input.Alphametic]bool{}
		for base := 1; base < min(len(a.X), 9); base++ {
			for index := range uint64(samples) {
				next, err := drawer.Draw(context.Background(), gen.Case{Index: index, MaxSize: base})
				if err != nil || len(next.X) != base || seen[next] {
					continue
				}
				if seen[next] = true; !yield(next) {
					return
				}
			}
		}
	}
}
