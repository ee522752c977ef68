package shrink_test

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/internal/shrink"
	"github.com/duipai/duipai/gen/spec"
)

// passTest runs one pass alone, or after those that it needs. In a text, a semicolon ends a line.
type passTest struct {
	pass     string
	minimize func(*testing.T) string
	want     string
	needs    []string
}

var passTests = []passTest{
	{pass: "delete chunks", minimize: text("4;5 6 7 8;", counted(has(7))), want: "1;7;"},
	{pass: "delete grid lines", minimize: text("2 3;1 2 3 4 5 6;", isGrid), want: "1 3;1 3 5;"},
	{pass: "zero chunks", minimize: text("5 6 7 8;", has(5)), want: "5 6 0 0;"},
	{pass: "drop indices", minimize: text("9;3 7;", matches(`^(9;3 7|2;1 2);$`)), want: "2;1 2;"},
	{pass: "delete and renumber", minimize: text("4;2 4 1 3;", matches(`^(4;2 4 1 3|3;2 3 1);$`)), want: "3;2 3 1;"},
	{pass: "delete and compensate", minimize: text("3;10 20 30;", counted(sums(60))), want: "1;60;"},
	{pass: "delete windows", minimize: text("a;b;c;d;", matches(`^a;(b;c;)?d;$`)), want: "a;d;"},
	{pass: "delete pairs", minimize: text("([{}]);", matches(`^\((\[\{\}\]|\[\])\);$|^\[\];$`)), want: "[];"},
	{pass: "shorten equal lists", minimize: text("abc abc;", matches(`^(abc abc|bc bc|c c);$`)), want: "c c;"},
	{pass: "rank values", minimize: text("70 90 50;", func(x []int) bool { return x[2] < x[0] && x[0] < x[1] }), want: "1 2 0;"},
	{pass: "lower equal values", minimize: text("90 90;", func(x []int) bool { return x[0] == x[1] && x[0] > 40 }), want: "41 41;"},
	{pass: "lower each value", minimize: text("900 -900;", func(x []int) bool { return x[0] > 40 && x[1] < -7 }), want: "41 -8;"},
	{pass: "lower large values", minimize: text("900 905 907;", func(x []int) bool { return x[2]-x[1] == 2 && x[1]-x[0] == 5 }), want: "0 5 7;"},
	{pass: "lower pairs", minimize: text("9 12;", func(x []int) bool { return x[1]-x[0] == 3 }), want: "0 3;"},
	{pass: "sort lists", minimize: text("3 1 2;", sums(6)), want: "1 2 3;"},
	{pass: "shift between pairs", minimize: text("3 4;", sums(7)), want: "0 7;"},
	{pass: "swap values", minimize: text("2 1 2;", func(x []int) bool { return x[0] == x[2] && x[0] != x[1] }), want: "1 2 1;"},
	{pass: "lower thoroughly", minimize: text("5437;", func(x []int) bool { return x[0]%100 == 37 }), want: "37;"},
	{pass: "cut ends", minimize: text("2000;"+strings.Repeat("5 ", 1999)+"5;", counted(longer(1500))), want: "1501;" + strings.Repeat("5 ", 1500) + "5;"},
	{pass: "zero columns", minimize: text("600;"+strings.Repeat("5 7;", 600), func(x []int) bool { return x[0] == 600 && x[2] == 7 }), want: "600;" + strings.Repeat("0 7;", 600)},

	{pass: "replace by a part", minimize: value(&link{1, &link{2, &link{3, nil}}}, (*link).endsIn3), want: "&{3 <nil>}"},
	{pass: "join lists", minimize: value([][]int{{1}, {2, 3}}, func(x [][]int) bool { return len(slices.Concat(x...)) == 3 }), want: "[[1 2 3]]"},

	{pass: "learn words", minimize: drawn(stock.IntRange(-900, 900), func(x int) bool { return x < -40 }), want: "-41", needs: []string{"lower each value"}},
	{pass: "relearn words", minimize: drawn(stock.IntRange(-900, 900), func(x int) bool { return x < -40 }), want: "-41", needs: []string{"lower each value"}},
	{pass: "round words", minimize: drawn(stock.Float64Range(0, 16), func(x float64) bool { return math.Floor(x+0.5) == 7 }), want: "7", needs: []string{"learn words"}},
	{pass: "join counted lists", minimize: drawn(stock.SliceOf(stock.SliceOf(stock.IntRange(0, 1))), threeZeros), want: "[[0 0 0]]", needs: []string{"learn words", "lower each value", "relearn words"}},
	{pass: "mutate at random", minimize: drawn(gen.SliceOf[int](gen.Int(0, 3), 0, 9), sums(3)), want: "[3]"},

	{pass: "cut axes", minimize: record("n:1..9\na[n]:0..9", "4;5 6 7 8;", has(7)), want: "1;7;"},
	{pass: "cut axes thoroughly", minimize: record("n:1..9\np[n]:1..n distinct", "3;2 3 1;", matches(`^(3;2 3 1|2;2 1);$`)), want: "2;2 1;"},
	{pass: "cut pairs", minimize: record("n:1..9\na[n]:0..9", "4;5 6 7 8;", matches(`^(4;5 6 7 8|2;6 8);$`)), want: "2;6 8;"},
	{pass: "cut and change", minimize: record("n:1..9\na[n]:0..99", "2;10 20;", counted(sums(30))), want: "1;30;"},
	{pass: "cut before lowering", minimize: record("n:1..9\na[n]:0..1e9", "2;1000000 2000000;", counted(sums(3000000))), want: "1;3000000;"},
	{pass: "switch alternatives", minimize: record("| \"a\" x:0..9\n| \"b\" y:0..9 z:0..9", "b 5 7;", has(7)), want: "a 7;"},

	{pass: "find counts", minimize: tape(list, []int{3, 5, 6, 7}, has(3)), want: "3 0 0 0"},
	{pass: "delete elements", minimize: tape(list, []int{3, 5, 6, 7}, has(7)), want: "1 7", needs: []string{"find counts"}},
	{pass: "delete elements and renumber", minimize: tape(list, []int{3, 0, 0, 3}, matches(`^(3 0 0 3|2 0 2)$`)), want: "2 0 2", needs: []string{"find counts"}},
	{pass: "delete from permutations", minimize: tape(permutation, []int{4, 1, 1, 3, 0, 2}, matches(`^(4 1 3 0 2|3 1 2 0)$`)), want: "3 1 2 0", needs: []string{"find counts"}},
	{pass: "skip iterations", minimize: tape(untilZero, []int{4, 5, 6, 7, 0}, has(7)), want: "7"},
	{pass: "zero stretches", minimize: tape(list, []int{8, 9, 2, 3, 4, 5, 6, 7, 1}, has(9)), want: "8 9 2 3 4 0 0 0 0"},
	{pass: "zero or reduce draws", minimize: tape(list, []int{2, 5, 7}, matches(`^2 \d 7$`)), want: "2 0 7"},
	{pass: "merge sizes", minimize: tape(twoLists, []int{2, 2}, matches(`^(2 2|0 3) `)), want: "0 3 0 0 0", needs: []string{"find counts"}},
	{pass: "lower many draws", minimize: tape(list, []int{2, 90, 70}, func(x []int) bool { return len(x) == 3 && x[1] > x[2] }), want: "2 1 0"},
	{pass: "lower and randomize", minimize: tape(list, []int{2, 50, 50}, matches(`^(2 50 50|1 3)$`)), want: "1 3", needs: []string{"find counts"}},
	{pass: "lower each draw", minimize: tape(list, []int{1, 90}, func(x []int) bool { return len(x) == 2 && x[1] > 40 }), want: "1 41"},
	{pass: "sort draws", minimize: tape(list, []int{3, 7, 5, 6}, counted(sums(18))), want: "3 5 6 7"},
}

func TestEachPassAlone(t *testing.T) {
	for _, test := range passTests {
		t.Run(test.pass, func(t *testing.T) {
			shrink.KeepOnly(t, append(test.needs, test.pass)...)
			if got := test.minimize(t); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			shrink.KeepOnly(t, test.needs...)
			if test.minimize(t) == test.want {
				t.Error("the result does not need the pass")
			}
		})
	}
}

func TestEveryPassHasATest(t *testing.T) {
	for _, name := range shrink.PassNames() {
		if !slices.ContainsFunc(passTests, func(test passTest) bool { return test.pass == name }) {
			t.Errorf("add a row for %q to passTests", name)
		}
	}
}

func TestSizePassesExist(t *testing.T) {
	for _, name := range shrink.SizePasses {
		if !slices.Contains(shrink.PassNames(), name) {
			t.Errorf("no pass is named %q", name)
		}
	}
}

func TestCountersAddUpToTheRuns(t *testing.T) {
	fails := func(_ context.Context, v any) bool { return strings.Contains(v.(string), "7") }
	search := shrink.New(t.Context(), shrink.Judge{Fails: fails}, "5 6 77 8\n")
	search.EditText()
	runs := 0
	for _, counter := range search.Counters() {
		runs += counter.Runs
	}
	if runs != search.Runs() || search.Counters()["delete chunks"].Accepted == 0 {
		t.Errorf("%d runs, but the counters are %v", search.Runs(), search.Counters())
	}
}

// A failure is a test of an input's numbers, or a pattern.
type failure interface {
	func([]int) bool | *regexp.Regexp
}

var matches = regexp.MustCompile

func judge[F failure](f F) func(context.Context, string) bool {
	return func(_ context.Context, input string) bool {
		if pattern, ok := any(f).(*regexp.Regexp); ok {
			return pattern.MatchString(strings.ReplaceAll(input, "\n", ";"))
		}
		var numbers []int
		for _, token := range strings.Fields(input) {
			n, _ := strconv.Atoi(token)
			numbers = append(numbers, n)
		}
		return any(f).(func([]int) bool)(numbers)
	}
}

func has(n int) func([]int) bool { return func(x []int) bool { return slices.Contains(x, n) } }

func longer(n int) func([]int) bool { return func(x []int) bool { return len(x) > n } }

func sums(total int) func([]int) bool {
	return func(x []int) bool {
		sum := 0
		for _, n := range x {
			sum += n
		}
		return sum == total
	}
}

func counted(fails func([]int) bool) func([]int) bool {
	return func(x []int) bool { return len(x) > 0 && x[0] == len(x)-1 && fails(x[1:]) }
}

func isGrid(x []int) bool { return len(x) > 2 && x[0]*x[1] == len(x)-2 && slices.Contains(x, 5) }

func threeZeros(x [][]int) bool { return len(x) <= 2 && fmt.Sprint(slices.Concat(x...)) == "[0 0 0]" }

type link struct {
	N    int
	Next *link
}

func (l *link) endsIn3() bool { return l != nil && (l.N == 3 || l.Next.endsIn3()) }

func admitAll[T any](_ context.Context, input T) (T, bool) { return input, true }

func minimizeText(t *testing.T, m gen.Minimizer[string], input string) string {
	best, _ := m.Minimize(t.Context(), strings.ReplaceAll(input, ";", "\n"))
	return strings.ReplaceAll(best, "\n", ";")
}

func text[F failure](input string, f F) func(*testing.T) string {
	return func(t *testing.T) string {
		return minimizeText(t, gen.Minimizer[string]{Fails: judge(f), Admit: admitAll[string]}, input)
	}
}

func record[F failure](description, input string, f F) func(*testing.T) string {
	return func(t *testing.T) string {
		s, err := spec.Parse("test", description)
		if err != nil {
			t.Fatal(err)
		}
		return minimizeText(t, gen.Minimizer[string]{Fails: judge(f), Grammar: s}, input)
	}
}

func value[T any](input T, fails func(T) bool) func(*testing.T) string {
	return func(t *testing.T) string {
		m := gen.Minimizer[T]{Admit: admitAll[T], Fails: func(_ context.Context, v T) bool { return fails(v) }}
		best, _ := m.Minimize(t.Context(), input)
		return fmt.Sprint(best)
	}
}

// drawn minimizes the first failing case, of those that are not minimal already.
func drawn[T any](g gopter.Gen, fails func(T) bool) func(*testing.T) string {
	return func(t *testing.T) string {
		d := gen.NewDrawer[T](g)
		defer d.Close()
		for seed := range uint64(10000) {
			origin := gen.Case{Seed: seed, Index: 20}
			input, _ := d.Draw(t.Context(), origin)
			if fails(input) && !slices.Contains([]string{"[[0 0 0]]", "[3]"}, fmt.Sprint(input)) {
				m := gen.Minimizer[T]{Gen: g, Origin: &origin, Mutations: 40, Fails: func(_ context.Context, v T) bool { return fails(v) }}
				best, _ := m.Minimize(t.Context(), input)
				return fmt.Sprint(best)
			}
		}
		return "no case fails"
	}
}

// A program prints numbers, given a function that draws one below 100 at a site.
type program func(draw func(site uint64) int) []int

func list(draw func(uint64) int) []int {
	x := []int{draw(0)}
	for range x[0] {
		x = append(x, draw(1))
	}
	return x
}

func twoLists(draw func(uint64) int) []int {
	x := []int{draw(0), draw(1)}
	return append(x, make([]int, x[0]+x[1])...)
}

func untilZero(draw func(uint64) int) (x []int) {
	for n := draw(0); n != 0; n = draw(0) {
		x = append(x, n)
	}
	return x
}

func permutation(draw func(uint64) int) []int {
	x := []int{draw(0)}
	for tries := 0; len(x) <= x[0] && tries < 100; tries++ {
		if next := draw(1) % x[0]; !slices.Contains(x[1:], next) {
			x = append(x, next)
		}
	}
	return x
}

// tape starts from a run of the program that draws the given values.
func tape[F failure](p program, values []int, f F) func(*testing.T) string {
	run := func(next func(site uint64) uint64) (string, []shrink.Draw) {
		var made []shrink.Draw
		printed := p(func(site uint64) int {
			made = append(made, shrink.Draw{Site: site, Value: next(site), Most: 99})
			return int(made[len(made)-1].Value)
		})
		return strings.Trim(fmt.Sprint(printed), "[]"), made
	}
	play := func(_ context.Context, edited []shrink.Draw) (any, []shrink.Draw, bool) {
		queues := map[uint64][]uint64{}
		for _, d := range edited {
			queues[d.Site] = append(queues[d.Site], d.Value)
		}
		printed, made := run(func(site uint64) uint64 {
			queue := append(queues[site], 0)
			queues[site] = queue[1:]
			return queue[0]
		})
		return printed, made, true
	}
	return func(t *testing.T) string {
		used := 0
		first, draws := run(func(uint64) uint64 { used++; return uint64(values[used-1]) })
		fails := func(ctx context.Context, v any) bool { return judge(f)(ctx, v.(string)) }
		search := shrink.New(t.Context(), shrink.Judge{Fails: fails}, first)
		search.EditTape(first, draws, play, func(any) bool { return true })
		return search.Best().(string)
	}
}
