package spec_test

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

func TestComplaintsAboutEachForm(t *testing.T) {
	const bag = "bag S\nrepeat 3\n  | \"+\" x:1..9\n    put x in S\n  | \"-\" x:in S\n    take x from S\n  | \"?\"\n    require len(S) > 0"
	const edges, corners = "\n u:1..9 v:1..9", "\n x:-9..9 y:-9..9"
	for _, test := range [][3]string{
		{"a[2]:1..9\nb[i=1..2]:a[i]..9", "3 5\n3 4", "line 2, column 3: b (value 2 of 2) is 4, outside 5..9"},
		{"a[i=0..1]:1..9 k:0..2\nrequire a[k] == 3", "3 5 0", "3 5 0\n"},
		{"a[i=0..1]:1..9 k:0..2\nrequire a[k] == 3", "3 5 2", "line 1, column 1: a[k] == 3 does not hold"},
		{"f[i=1..2]:1..2 where f[i] != i", "2 2", `line 1, column 3: f (value 2 of 2) is "2", for which f[i] != i does not hold (line 1`},
		{"repeat i=3..4\n x:i..i", "3\n3", "line 2, column 1: x is 3, outside 4..4"},
		{"repeat 2\n x:prev(x,0)+1..9", "4\n4", "line 2, column 1: x is 4, outside 5..9"},
		{"x:{-1,1}", "0", "line 1, column 1: x is 0, which is not in its set"},
		{`d:{"L","R"}`, "U", `line 1, column 1: d must be one of "L", "R", not "U"`},
		{bag, "+ 1\n- 1\n- 1", `line 3, column 3: x is "1", which is not in S`},
		{bag, "+ 1\n- 1\n?", "line 3, column 1: len(S) > 0 does not hold (line 8 of the spec)"},
		{"bag S\nx:1..9\ntake x from S", "4", `line 1, column 1: "4" is not in S, so it cannot be taken`},
		{"s:[1-9][0-9]{0..3}", "012", "line 1, column 1: from here on, s does not fit its pieces"},
		{"s:[ab]{0..3}[b][c]{1..2}", "abbc", "abbc\n"},
		{"s:[ab]{0..3}[b][c]{1..2}", "abcb", "line 1, column 4: from here on"},
		{"s:brackets{2..8}", "())(", "line 1, column 3: this bracket of s closes nothing"},
		{"s:brackets{2..8}", "((()", "line 1, column 1: s leaves 2 of its brackets open"},
		{`h:0..23 pad 2 ~ ":" ~ m:0..59 pad 2`, "7:05", `line 1, column 1: h must be a plain integer, padded with zeros to 2 digits, not "7"`},
		{`h:0..23 pad 2 ~ ":" ~ m:0..59 pad 2`, "07: 05", "line 1, column 4: expected m, found a blank"},
		{"h:0..23 pad 2 ~ m:0..59 pad 2", "0705", "0705\n"},
		{"p:0..1 places 0..2", "0.50", "0.50\n"},
		{"p:0..1 places 0..2", "0.125", "line 1, column 1: p must be a plain number with 0 to 2 decimal places"},
		{"p:0..1 places 0..2", "1.", "line 1, column 1: p must be"},
		{"p[2]:0..1 places 0..2 distinct", "0.5 0.50", "line 1, column 5: p (value 2 of 2) repeats"},
		{"p:1..1e18 prime", "3215031751", "line 1, column 1: p is 3215031751, which is not prime"},
		{"x:1..99 y:1..99 where gcd(x,y) == 1", "6 9", "line 1, column 3: y is \"9\", for which gcd"},
		{"repeat 2 graph(u,v) forest" + edges, "1 2\n2 1", "line 2, column 1: the edge 2 1 closes a cycle"},
		{"repeat 3 graph(u,v) bipartite" + edges, "1 2\n2 3\n3 1", "line 3, column 1: the edge 3 1 closes an odd cycle"},
		{"repeat 3 convex(x,y)" + corners, "0 0\n0 1\n1 0", "line 1, column 1: the polygon turns the wrong way"},
		{"repeat 4 convex(x,y)" + corners, "0 0\n1 0\n2 0\n1 1", "line 2, column 1: this corner is in line"},
		{"repeat 5 convex(x,y)" + corners, "0 5\n-3 -4\n5 2\n-5 2\n3 -4", "line 5, column 1: the polygon goes round 2 times"},
		{"repeat 2 symmetric\n a[2]:0..9", "1 2\n3 4", "line 2, column 1: a (value 1 of 2) is 3, but the matrix is symmetric, and row 1 has 2 there"},
		{"repeat 2 symmetric\n a[1]:0..9", "1\n1", "line 1, column 1: a symmetric matrix of 2 rows cannot have 1 columns"},
		{"until eof 1..2\n x:1..9", "1\n2\n3", "line 3, column 1: the block from line 1 of the spec may come at most 2 times"},
		{"until \"0\" 1..2\n x:1..9", "0", "line 1, column 1: the block from line 1 of the spec comes 0 times"},
	} {
		canonical, complaint, _ := mustParse(t, test[0]).Validate(t.Context(), test[1])
		if canonical != test[2] && !strings.HasPrefix(complaint, test[2]) {
			t.Errorf("%q on %q: got %q, %q; want %q", test[0], test[1], canonical, complaint, test[2])
		}
	}
}

func TestMistakesInEachForm(t *testing.T) {
	for text, want := range map[string]string{
		"n:1..9 x:1..n[1]":                        "1:13: n is not an array",
		"a[i=1..3]:1..9 where a[i] < a[i+1]":      "1:29: a where cannot look at a later element",
		"x:1..9 where x":                          "1:14: this is a number, not a condition",
		"x:prev(x,0)..9":                          "1:3: prev is outside any loop",
		"repeat 3\n x:prev(y,0)..9":               "2:9: the repeated block has no y",
		`x:{1,"a"}`:                               "1:6: this cannot be in the set",
		"d:{\"L\"}\nrequire d == \"l\"":           `2:11: d is never "l"`,
		"n:1..9\nn = 3":                           "2:1: n is not a counter",
		"x:in S":                                  "1:6: S is not a bag",
		"bag S\nx:1..S":                           "2:6: S is a bag",
		"bag S\ns:[a]\nput s in S\nput 1 in S":    "4:5: S cannot hold both",
		"s:brackets{3}":                           "1:1: balanced brackets cannot have an odd length",
		"s:[a-z]+":                                "1:8: expected a length",
		"a[3]:1..9 ~ \"x\"":                       "1:13: ~ cannot join the array a",
		"p:0..0.25 places 1":                      "1:1: the places of p",
		"repeat 3 symmetric\n x:1..9":             "1:1: a symmetric block needs exactly one array",
		"repeat 3 convex(x,y)\n x:1..9 y:x..9":    "2:9: the coordinate y must be",
		"until eof 3..1\n x:1..9":                 "1:1: the range of repetitions, 3..1, is empty",
		"s:" + strings.Repeat("[ab]", 999):        "1:259: a string can have at most 64 pieces",
		"a[1]:1..1 x:" + strings.Repeat("a[", 99): "1:79: the expression nests more than 32 deep",
	} {
		if _, err := spec.Parse("in.spec", text); err == nil || !strings.HasPrefix(err.Error(), "in.spec:"+want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestTextAsCopiedFromStatements(t *testing.T) {
	const plain = "n:1..200000 m:-1000000..100000\na[n]:{1,200}\n| \"a\" s:[a-c]{1..n}\nrequire 1 <= n and min(n,100) != 3 and m >= -5*n"
	for _, copied := range []string{
		"n:1..2·10^5 m:−1,000,000..10⁵\na[n]:{1,200}\n| \"a\" s:[a-c]{1..n}\nrequire 1 ≤ n and min(n,100) ≠ 3 and m ≥ -5×n",
		"n：１．．2×10⁵　m：－1，000，000…1e5\na［n］：｛1，200｝ ＃ 注\n｜ “a” s：［a-c］｛1..n｝\nrequire 1 ＜＝ n and min（n，100） ！＝ 3 and m ⩾ -5＊n",
	} {
		for _, c := range []gen.Case{{Index: 90}, {Index: gen.Aim{Purpose: gen.AtLimits}.Index()}} {
			if !slices.Equal(draws(t, mustParse(t, plain), c, 2), draws(t, mustParse(t, copied), c, 2)) {
				t.Errorf("%q draws differently", copied)
			}
		}
	}
}

func TestNewWordsStillNameFields(t *testing.T) {
	for word := range strings.FieldsSeq("in let bag put take from where pad places prime brackets prev len gcd convex symmetric forest clockwise") {
		text := strings.ReplaceAll("W :1..9 x:W..W\nrepeat W\n  y:1..W W [2]:1..9\n  | W:1..9 z:W ..9\nrequire W > 0 and min(W,100) < 2", "W", word)
		mustBeLegal(t, mustParse(t, text), "1 1\n1 2 3\n4 5\n")
	}
}

func TestGuessedLines(t *testing.T) {
	s := mustParse(t, "n:1..9 # guessed\n\nrepeat n # guessed\n  s:[#guesd]{1..3} # not guessed\n  \"# guessed\"")
	if got := s.GuessedLines(); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v", got)
	}
}

func matches(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

func someNumberAbove(limit, skip int) func(string) bool {
	return func(text string) bool {
		return slices.ContainsFunc(numbers(text)[skip:], func(value int) bool { return value > limit })
	}
}

func TestPlantedBugsReachTheirFewestTokens(t *testing.T) {
	recipes := cookbook(t)
	removesADuplicate := func(text string) bool {
		copies := map[string]int{}
		for line := range strings.Lines(text) {
			if line[0] == '-' && copies[line[1:]] > 1 {
				return true
			}
			copies[line[1:]] += map[byte]int{'+': 1, '-': -1}[line[0]]
		}
		return false
	}
	hasPathOfThree := func(text string) bool {
		all, degree := numbers(text)[2:], map[int]int{}
		for _, v := range all {
			degree[v]++
		}
		return slices.ContainsFunc(all, func(v int) bool { return degree[v] > 1 })
	}
	const edges = "\n  u:1..n v:1..n"
	for name, test := range map[string]struct {
		spec   string
		fails  func(string) bool
		tokens int
		bytes  int // if not 0, the fewest of these too
	}{
		"element": {recipes["Codeforces 892A"], matches(`\d{6}.*\n.*\n$`), 5, 0},
		"where": {recipes["A functional graph with no fixed point"], func(text string) bool {
			f := numbers(text)
			return slices.ContainsFunc(f[1:], func(to int) bool { return f[f[to]] != to && f[f[f[to]]] == to })
		}, 4, 0},
		"derangement": {"n:2..99\np[i=1..n]:1..n distinct where p[i] != i", func(text string) bool { p := numbers(text); return p[p[1]] != 1 }, 4, 0},
		"index":       {recipes["A triangle of numbers"], someNumberAbove(90, 1), 2, 0},
		"prev":        {recipes["Codeforces 469B"], matches(`\n\d+ \d{3}\n`), 8, 0},
		"set":         {"n:1..99\na[n]:{-1,1}\nd[n]:{\"L\",\"R\"}", matches(`(?s)-1.*R L`), 5, 0},
		"counter":     {recipes["AtCoder ABC217 E"], matches(`\n3\n2\n`), 5, 0},
		"bag":         {recipes["Codeforces 706D"], removesADuplicate, 7, 14},
		"guard":       {"q:1..99\nbag S\nrepeat q\n  | \"+\" x:1..1e9\n    put x in S\n  | \"-\" x:in S\n    take x from S\n  | \"?\"\n    require len(S) > 0", matches(`- \d+\n\?`), 8, 0},
		"bag of strings": {recipes["Codeforces 501B"], func(text string) bool {
			words := strings.Fields(text)[1:]
			return len(slices.Compact(slices.Sorted(slices.Values(words)))) < len(words)
		}, 5, 0},
		"pieces":       {recipes["Codeforces 1181B"], matches(`\n.*0.*0`), 2, 6},
		"brackets":     {recipes["Codeforces 149D"], matches(`\)\(\(`), 1, 7},
		"set brackets": {"n:1..1e5\ns:brackets{2*n}", matches(`\)\)\(`), 2, 9},
		"pad and glue": {recipes["Codeforces 1692D"], matches(`1\d:`), 3, 10},
		"places":       {"n:1..99\np[n]:0..1 places 0..6", matches(`0\.0*[1-9]`), 2, 6},
		"prime":        {"n:1..99\np[n]:2..1e12 prime", someNumberAbove(100, 1), 2, 6},
		"gcd":          {"n:1..99\nrepeat n\n  x:1..1e9 y:1..1e9 where gcd(x,y) == 1", matches(`\d\d \d\d`), 3, 8},
		"forest":       {"n:1..99 m:0..99\nrepeat m graph(u,v) forest" + edges, hasPathOfThree, 6, 0},
		"bipartite":    {"n:2..99 m:0..99\nrepeat m graph(u,v) bipartite simple" + edges, hasPathOfThree, 6, 0},
		"convex":       {recipes["Codeforces 166B"], matches(`-\d+\n`), 7, 0},
		"symmetric":    {recipes["AtCoder ARC083 D"], someNumberAbove(1000, 1), 5, 0},
		"until":        {"until eof 2..40\n  x:1..1e9", someNumberAbove(1000, 0), 2, 0},
	} {
		const runs = 10
		s, tried, missed := mustParse(t, test.spec), 0, []string{}
		for _, input := range draws(t, s, gen.Case{Seed: 2, Index: 900, MaxSize: 24}, 300) {
			if tried == runs || !test.fails(input) {
				continue
			}
			tried++
			best, _ := gen.Minimizer[string]{Grammar: s, Fails: func(_ context.Context, text string) bool { return test.fails(text) }}.Minimize(t.Context(), input)
			if mustBeLegal(t, s, best); len(strings.Fields(best)) != test.tokens || test.bytes > 0 && len(best) != test.bytes {
				missed = append(missed, best)
			}
		}
		if tried < runs || len(missed) > runs/10 {
			t.Errorf("%s: of %d runs, these ended larger: %.100q", name, tried, missed)
		}
	}
}
