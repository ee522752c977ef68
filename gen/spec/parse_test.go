package spec_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

func TestMistakes(t *testing.T) {
	var deep strings.Builder
	for depth := range 40 {
		deep.WriteString(strings.Repeat(" ", depth) + "repeat 1\n")
	}
	for text, want := range map[string]string{
		"# nothing":                           "1:1: the spec is empty",
		"n:1..10\na[N]:1..9":                  "2:3: N is not defined; hint: names are case-sensitive",
		"n:1-10":                              `1:7: expected "..", found the end of the line`,
		"n；1..10":                             "1:2: expected \":\" after n, found '；' (U+FF1B)",
		"n:9..1":                              "1:1: the range of n, 9..1, is empty",
		"n:1..2^63":                           "1:1: the range of n is too wide",
		"n:1..9 m:1..2n":                      "1:14: expected an operator",
		"n:1..9 n:1..9":                       "1:8: n is already defined",
		"n:1..9/0":                            "1:7: this has no value",
		`s:[\d]{3}`:                           `1:4: \d has no meaning`,
		"s:[a-z":                              "1:3: this is never closed",
		"s:[z-a]{1}":                          "1:4: the range 'z'-'a' runs backwards",
		"a[1e18]:1..9":                        "1:3: an input can hold at most 30000000 values",
		"a[3]:1..9 b:1..a":                    "1:16: a is an array",
		"n:1..9 distinct":                     "1:8: n is not an array",
		"repeat 3\nx:1..9":                    "1:1: nothing is repeated",
		"n:1..9\n  x:1..9":                    "2:3: this line is indented too far",
		"repeat 3\n    x:1..9\n\ty:1..9":      "3:2: this indentation matches no line above",
		"repeat 3\n x:1..9\ny:1..x":           "3:6: x belongs to the block of line 2",
		"repeat 3 tree(u,w)\n u:1..4 v:1..4":  "1:17: the block below has no w",
		"n:1..9\nrequire n = 3":               "2:11: expected a comparison",
		"n:1..9\nrequire n":                   "2:9: this is a number, not a condition",
		"s:[ab]{3}\nrequire count(s,\"c\")>0": `2:17: "c" is not one letter`,
		"until eof\n x:1..9\ny:1..9":          "3:1: no input can follow",
		"\xff\xfen\x00":                       "1:1: the spec is UTF-16",
		deep.String():                         "33:1: blocks nest more than 32 deep",
		"n:1.." + strings.Repeat("(", 9999):   "1:39: the expression nests more than 32 deep",
		strings.Repeat("1 ", 1<<20):           "1:1: the spec is longer than",
	} {
		if _, err := spec.Parse("in.spec", text); err == nil || !strings.HasPrefix(err.Error(), "in.spec:"+want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestASpecAsSavedReadsAsClean(t *testing.T) {
	saved := strings.NewReplacer("\n", "  # 注释\r\n\r\n", "  ", "\t")
	for _, sample := range samples[:4] {
		c := gen.Case{Index: 90}
		if !slices.Equal(draws(t, mustParse(t, sample), c, 3), draws(t, mustParse(t, "\uFEFF"+saved.Replace(sample)), c, 3)) {
			t.Errorf("%q draws differently with a BOM, CRLF, tabs and comments", sample)
		}
	}
}

func TestValidate(t *testing.T) {
	const array, graph = "n:0..5\na[n]:-9..9 distinct\nk:0..8 step 2", "n:1..9 m:0..9\nrepeat m graph(u,v) "
	const edge = "\n u:1..n v:1..n"
	for _, test := range [][3]string{
		{array, "\uFEFF 2 \r\n\r\n1\t -9\r\n4", "2\n1 -9\n4\n"},
		{array, "0\n4\n\n", "0\n\n4\n"},
		{array, "2\n1\n4\n", "line 2, column 2: expected a (value 2 of 2), found the end of the line"},
		{array, "1\n1 2\n4\n", `line 2, column 3: expected the end of the line, found "2"`},
		{array, "2\n1 1\n4\n", "line 2, column 3: a (value 2 of 2) repeats"},
		{array, "1\n01\n4\n", "line 2, column 1: a (value 1 of 1) must be a plain integer"},
		{array, "18446744073709551617\n1\n4\n", "line 1, column 1: n is 18446744073709551617, outside 0..5"},
		{array, "1\n1\n3\n", "line 3, column 1: k is 3, not on a step of 2"},
		{array, "1\n1\n4\n4", "line 4, column 1: expected the end of the input"},
		{"a[3]:1..9 desc", "3 3 4", "line 1, column 5: a (value 3 of 3) is out of order"},
		{"p:0.00..1.00", "0.5", "line 1, column 1: p must be a plain number with 2 decimal places"},
		{"s:[ab]{1..3}", "ab\x1b", `line 1, column 3: s holds '\x1b'`},
		{"x:-7/2..-7%2", "-4", "-4\n"},
		{"x:-2^63..0", "-9223372036854775808", "-9223372036854775808\n"},
		{"a:0..1e18\nrequire a*a <= 1e18", "4294967296", "line 1, column 1: a*a <= 1e18 does not hold"},
		{"a[3]:0..2^63-1\nrequire sum(a) < 9", "9223372036854775807 9223372036854775807 2", "line 1, column 1: sum(a) < 9 does not"},
		{"n:1..1e18\na[n]:1..9", "1000000000000000000\n1", "line 1, column 1: the count on line 2 of the spec is"},
		{"| \"!\" x:1..9\n| \"?\"", "! 10", "line 1, column 3: x is 10"},
		{"| \"!\" x:1..9\n| \"?\"", "+", "line 1, column 1: expected one of the alternatives"},
		{"until \"0\"\n x:1..9", "1\n", `line 2, column 1: the input ends without the line "0"`},
		{"repeat 2 distinct(x,y)\n x:1..9 y:1..9", "1 2\n1 2", "line 2, column 1: an earlier line has the same x, y"},
		{"n:4..4\nrepeat 3 tree(u,v)" + edge, "4\n1 2\n2 3\n3 1", "line 4, column 1: the edge 3 1 closes a cycle"},
		{graph + "simple" + edge, "2 2\n1 2\n2 1", "line 3, column 1: the edge 2 1 is a repeat"},
		{graph + "simple directed" + edge, "2 2\n1 2\n2 1", "2 2\n1 2\n2 1\n"},
		{graph + "connected" + edge, "3 2\n1 2\n2 1", "line 3, column 1: the graph has 2 components"},
		{graph + "dag" + edge, "3 3\n1 2\n2 3\n3 1", "line 4, column 1: the graph has a cycle"},
	} {
		canonical, complaint, err := mustParse(t, test[0]).Validate(t.Context(), test[1])
		if err != nil || canonical != test[2] && !strings.HasPrefix(complaint, test[2]) {
			t.Errorf("%q on %q: got %q, %q, %v; want %q", test[0], test[1], canonical, complaint, err, test[2])
		}
	}
}

func TestValidateBlamesNoInputForACancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, complaint, err := mustParse(t, "a[2]:1..9").Validate(ctx, "1 2"); complaint != "" || !errors.Is(err, context.Canceled) {
		t.Errorf("got %q, %v", complaint, err)
	}
}

var mistakeShape = regexp.MustCompile(`^in.spec:[1-9]\d*:[1-9]\d*: .+; hint: .+$`)

// tryAnyText checks that a text is refused with a hint, or else draws and minimizes to legal inputs.
func tryAnyText(t *testing.T, text string) {
	s, err := spec.Parse("in.spec", text)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	for _, aim := range []gen.Aim{{Nth: 50}, {Purpose: gen.Sized, Level: 12, Nth: 1}, {Purpose: gen.SmallValues, Level: 5, Axis: 1, Nth: 44}, {Purpose: gen.AtLimits, Nth: uint64(len(text))}} {
		if err != nil {
			break
		}
		d := gen.NewDrawer[string](s.Gen())
		var drawn string
		drawn, err = d.Draw(ctx, gen.Case{Index: aim.Index(), MaxSize: 20})
		d.Close()
		if err != nil {
			break
		}
		mustBeLegal(t, s, drawn)
		if aim.Purpose == gen.Ordinary && len(drawn) < 100 {
			s.Shapes(ctx, drawn)
			best, _ := gen.Minimizer[string]{Grammar: s, Fails: func(_ context.Context, text string) bool { return len(text) > len(drawn)/2 }}.Minimize(ctx, drawn)
			mustBeLegal(t, s, best)
		}
	}
	if err != nil && !errors.Is(err, gen.ErrDiscard) && !errors.Is(err, context.DeadlineExceeded) && !mistakeShape.MatchString(err.Error()) {
		t.Errorf("%q: %v", text, err)
	}
}

// mutated returns a sample with a few of its words or lines replaced by those of any other.
func mutated(random *rand.Rand) string {
	pattern := []*regexp.Regexp{wordOrMark, itemOrBlank, wholeLine}[random.IntN(3)]
	split := func() []string { return pattern.FindAllString(samples[random.IntN(len(samples))]+"\n", -1) }
	parts := split()
	for range 1 + random.IntN(2) {
		at, others := random.IntN(len(parts)), [][]string{parts, split()}[random.IntN(2)]
		parts[at] = others[random.IntN(len(others))] + strings.Repeat(parts[at], random.IntN(2))
	}
	return strings.Join(parts, "")
}

var wordOrMark, itemOrBlank, wholeLine = regexp.MustCompile(`(?s)\w+|.`), regexp.MustCompile(` ?\S+|\s`), regexp.MustCompile(`.*\n`)

func TestMutatedSpecs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 250 {
		text := mutated(random)
		t.Run("", func(t *testing.T) {
			t.Logf("%q", text)
			tryAnyText(t, text)
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(tryAnyText)
}

func FuzzValidate(f *testing.F) {
	var specs []*spec.Spec
	for i, sample := range samples {
		specs = append(specs, mustParse(f, sample))
		f.Add(uint8(i), draws(f, specs[i], gen.Case{Index: 40}, 1)[0])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		s := specs[int(which)%len(specs)]
		canonical, complaint, _ := s.Validate(t.Context(), text)
		if complaint != "" {
			return
		}
		if mustBeLegal(t, s, canonical); !slices.Equal(strings.Fields(canonical), strings.Fields(strings.TrimPrefix(text, "\uFEFF"))) {
			t.Errorf("%q prints back as %q", text, canonical)
		}
	})
}
