package suite

import (
	"slices"
	"strings"
)

var layoutBugs = []bug{
	solved(smallestConcatenation, bug{
		name: "strings", smallest: "2\nb\nba\n",
		spec: "n:1..5e4\nrepeat n\n  s:[a-z]{1..50}\n",
		format: func(in *lines) {
			for range in.number(1, 50_000) {
				word := in.words(1)[0]
				must(len(word) <= 50 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "")
			}
		},
	}),
	solved(rooms, bug{
		name: "maze", smallest: "2 2\n#.\n.#\n",
		spec: "n:1..1000 m:1..1000\nrepeat n\n  g:[.#]{m}\n",
		format: func(in *lines) {
			size := in.numbers(2, 1, 1000)
			for range size[0] {
				row := in.words(1)[0]
				must(len(row) == size[1] && strings.Trim(row, ".#") == "")
			}
		},
	}),
	solved(cheapestPath, bug{
		name: "grid", smallest: "2 3\n0 1 0\n0 2 0\n",
		spec: "n:1..1000 m:1..1000\nrepeat n\n  a[m]:0..1e9\n",
		format: func(in *lines) {
			size := in.numbers(2, 1, 1000)
			for range size[0] {
				in.numbers(size[1], 0, billion)
			}
		},
	}),
	solved(rangeSums, bug{
		name: "queries", smallest: "1 3\n1\n! 1 2\n! 1 1\n? 1 1\n",
		spec:   "n:1..1e5 q:1..1e5\na[n]:1..1e9\nrepeat q\n  | \"!\" k:1..n x:1..1e9\n  | \"?\" l:1..n r:l..n\n",
		format: queriesFormat,
	}),
	solved(distinctValues, bug{
		name: "multitest", smallest: "2\n1\n1\n1\n1\n",
		spec: "t:1..1e4\nrepeat t\n  n:1..2e5\n  a[n]:1..1e9\nrequire sum(n) <= 2e5\n",
		format: func(in *lines) {
			left := 200_000
			for range in.number(1, 10_000) {
				left -= len(in.numbers(in.number(1, left), 1, billion))
			}
		},
	}),
	solved(sums, bug{
		name: "sentinel", smallest: "0 1\n0 0\n",
		spec: "until \"0 0\"\n  a:0..1e9 b:0..1e9\n",
		format: func(in *lines) {
			for more := true; more; {
				more = slices.Max(in.numbers(2, 0, billion)) > 0
			}
		},
	}),
}

func queriesFormat(in *lines) {
	head := in.numbers(2, 1, 100_000)
	n := head[0]
	in.numbers(n, 1, billion)
	for range head[1] {
		query := in.words(3)
		if first := within(query[1], 1, n); query[0] == "?" {
			within(query[2], first, n)
		} else {
			must(query[0] == "!")
			within(query[2], 1, billion)
		}
	}
}

// The bug sorts the words as a dictionary does.
func smallestConcatenation(in *tokens, buggy bool) any {
	words := (*in)[1:]
	slices.SortFunc(words, func(a, b string) int {
		if buggy {
			return strings.Compare(a, b)
		}
		return strings.Compare(a+b, b+a)
	})
	return strings.Join(words, "")
}

// The bug steps from the end of one row to the start of the next.
func rooms(in *tokens, buggy bool) any {
	width := in.numbers(2)[1]
	cells, count := []byte(strings.Join(*in, "")), 0
	var fill func(at int)
	fill = func(at int) {
		if at < 0 || at >= len(cells) || cells[at] == '#' {
			return
		}
		cells[at] = '#'
		fill(at - width)
		fill(at + width)
		if buggy || at%width > 0 {
			fill(at - 1)
		}
		if buggy || at%width < width-1 {
			fill(at + 1)
		}
	}
	for at := range cells {
		if cells[at] == '.' {
			count++
			fill(at)
		}
	}
	return count
}

// The bug always steps to the cheaper of the two next cells.
func cheapestPath(in *tokens, buggy bool) any {
	n, m := in.number(), in.number()
	cells := in.rows(n, m)
	onward := make([]int, m) // the cost from each cell of a row to the corner
	for i := n - 1; i >= 0; i-- {
		for j := m - 1; j >= 0; j-- {
			right := j < m-1
			if right && i < n-1 {
				right = onward[j+1] < onward[j]
				if buggy {
					right = cells[i][j+1] < cells[i+1][j]
				}
			}
			if right {
				onward[j] = onward[j+1]
			}
			onward[j] += cells[i][j]
		}
	}
	return onward[0]
}

// The bug applies an assignment as a difference from a value that it never updates.
func rangeSums(in *tokens, buggy bool) any {
	n, q := in.number(), in.number()
	values := in.numbers(n)
	summed, answers := slices.Clone(values), []int{}
	for range q {
		kind, at, x := in.word(), in.number()-1, in.number()
		if kind == "!" {
			summed[at] += x - values[at]
			if !buggy {
				values[at] = x
			}
			continue
		}
		sum := 0
		for _, value := range summed[at:x] {
			sum += value
		}
		answers = append(answers, sum)
	}
	return answers
}

// The bug keeps the marks of earlier tests.
func distinctValues(in *tokens, buggy bool) any {
	seen, answers := map[int]bool{}, make([]int, in.number())
	for test := range answers {
		if !buggy {
			seen = map[int]bool{}
		}
		for _, a := range in.array() {
			if !seen[a] {
				seen[a] = true
				answers[test]++
			}
		}
	}
	return answers
}

// The bug stops at a line with one zero.
func sums(in *tokens, buggy bool) any {
	var answers []int
	for {
		a, b := in.number(), in.number()
		if a+b == 0 || buggy && min(a, b) == 0 {
			return answers
		}
		answers = append(answers, a+b)
	}
}
