package spec_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

// samples use every form of the language, and many of their combinations.
var samples = []string{
	"t:1..1e4\nrepeat t\n  n:2..2e5\n  repeat n-1 tree(u,v)\n    u:1..n v:1..n\nrequire sum(n) <= 2e5",
	"n:1..1e5 q:1..1e5\na[n]:1..1e9\nrepeat q\n  | \"!\" k:1..n x:1..1e9\n  | \"?\" l:1..n r:l..n",
	"n:1..1000 m:1..1000\nrepeat n\n  g:[.#AB]{m}\nrequire count(g,\"A\") == 1 and count(g,\"B\") == 1",
	"n:2..1e5 m:n-1..2e5\nrepeat m graph(u,v) simple connected\n  u:1..n v:1..n w:1..1e9",
	"n:2..300 m:0..1e5\nrepeat m graph(u,v) simple directed\n  u:0..n-1 v:0..n-1",
	"n:2..1e5 m:1..1e5\nrepeat m graph(u,v) dag connected\n  u:1..n v:1..n",
	"n:2..1e5 m:1..1e5\nrepeat m graph(u,v) simple dag\n  u:1..n-1 v:u+1..n",
	"n:2..1e5\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n\n  require u < v",
	"n:2..1e5 m:1..1e5\nrepeat m graph(u,v) connected\n  u:1..n v:1..n\n  require u != v",
	"n:1..500 k:1..500 m:0..1e4\nrepeat m graph(u,v) simple\n  u:1..n v:n+1..n+k",
	"n:3..1e5\nrepeat n graph(u,v) simple connected\n  u:1..n v:1..n",
	"n:1..1e18 m:0..1e5\nrepeat m graph(u,v) simple dag\n  u:1..n v:1..n",
	"n:1..2e5\np[i=2..n]:1..i-1\nc[n]:1..n distinct",
	"n:0..1e5\na[n]:-1e9..1e9 asc distinct\nb[n]:0..100 step 2 desc\nk:0..n",
	"n:1..1e5\np[i=1..n]:1..2*i distinct\nq[i=1..n]:i..n asc",
	"n:1..1e5\na[n]:1..100 distinct",
	"n:1..300 k:1..n*n\nrepeat k distinct(x,y)\n  x:1..n y:1..n",
	"n:1..60 k:1..n*(n+1)/2\nrepeat k distinct(l,r)\n  l:1..n r:l..n",
	"n:1..1000\nrepeat n distinct(s) distinct(x)\n  s:[a-c]{1..8} x:1..1e4",
	"n:1..1000\nw[n]:[a-z]{1..5} distinct asc\ns:[01]{0..n}\nz:[甲乙\\]-]{n} \"end\"",
	"n:0..3 k:0..2 w[n]:[ab]{k} desc x:1..9",
	"p:0.00..1.00 q:p..2.5 x:-1.5..1.5 step 0.25\nrequire p + q >= 0.3",
	"a:-2^63..2^63-1 b:a..2^63-1 c:-2^63..2^63-1 step 1e18\nrequire a*b <= 1e30",
	"n:1..1e18 size k:1..n",
	"n:1..1e6 m:1..1e6\nrepeat n\n  a[m]:0..1\nrequire n*m <= 1e5",
	"t:1..1e4\nrepeat t\n  n:1..1e5 m:1..1e5\n  repeat n\n    s:[ab]{m}\nrequire sum(n*m) <= 1e5",
	"t:1..1e4\nrepeat t\n  n:100..1e5\n  s:[a-z]{1..1e5}\nrequire sum(n) <= 1e5 and sum(s) < 1e5",
	"n:1..1e5 s:n..1e9\na[n]:1..1e9\nrequire sum(a) == s",
	"n:2..1e5\na[n]:-1e18..1e18\nrequire sum(a) == 0 and max(a) > 0",
	"n:1..1e5\na[n]:1..1e9\nk:1..sum(a)\nrequire sum(a) % 2 == 0 or not min(a) > 1",
	"n:1..1e5 k:0..n\ns:[01]{n}\na[n]:0..5\nrequire count(s,\"1\") == k and 1 <= count(a,0) <= 2",
	"until \"0 0\"\n  n:0..50 m:0..50\n  a[n]:1..m+1",
	"until eof\n  | x:1..9\n  | x:1..99 y:1..9\n  | \"list\" k:1..5\n    repeat k\n      x:0..1\nrequire sum(x) >= 1",
	"n:1..16\na[2^n]:0..9\nb[2*n]:1..n\nrepeat n\n  k:0..n c[k]:1..n distinct",
	"n:1..1e5\nrequire n >= 50 and n % 7 == 0\na[n]:1..2",
	"n:1..100 x:1..1e9 y:1..1e9\nrequire x + y == 1e9 and abs(x-y) >= n",
	"n:1..1e5\na[n]:1..1e9\nb[n]:1..1e9\nrequire sum(a) == sum(b)",
	"x:-1e9..1e9 y:-1e9..1e9\nrequire x*x+y*y <= 1e6",
	"n:1..1e5\na[n]:0..1e9\nb[i=1..n]:a[i]..1e9\nk:1..n\nrequire a[k] <= b[1] or k == 1",
	"n:2..1e5\np[i=1..n]:1..n distinct where p[i] != i\na[i=1..n]:1..3 where i == 1 or a[i-1] != a[i]",
	"n:2..1e5\nrepeat i=2..n\n  p:1..i-1 w:-1..1e9 where w != 0",
	"n:1..500\nrepeat n\n  l:prev(r,-1)+1..999 r:l+1..999\nrepeat n\n  x:1..prev(x,1e9)-1",
	"q:1..1e5\nrepeat q\n  | \"1\" t:prev(t,0)+1..1e9\n  | \"2\" t:prev(t,0)+1..1e9 x:1..9",
	"n:1..1e5\na[n]:{-1,1}\nd[i=1..n]:{\"L\",\"R\",\"UP\"} where i == 1 or d[i] != d[i-1]\nx:{0.5,2} b[3]:{0,5,7,100} distinct\nrequire count(d,\"L\") <= n/2+1",
	"q:1..1e5\nlet k = 0\nrepeat q\n  | \"new\"\n    k = k + 1\n  | \"get\" x:1..k",
	"t:1..9\nrepeat t\n  q:1..1e4\n  bag S\n  repeat q\n    | \"-\" x:in S\n      take x from S\n    | \"+\" x:[ab]{1..9} where x not in S\n      put x in S\n    | \"?\"\n      require len(S) > 0",
	"n:1..1e5\na[n]:1..1e9\nbag S\nrepeat i=1..n\n  put a[i] in S\nb[3]:in S\nx:1..1e9 where x in S",
	"n:1..1e5\ns:[1-9][0-9]{0..n}\nt:[a-c]{1..3}[b-d]{n}[!] where t[1] != \"b\"",
	"n:1..1e5\ns:brackets{2*n}\nt:brackets{0..n}\nm:1..1e5 u:brackets{m}",
	"h:0..23 pad 2 ~ \":\" ~ m:0..59 pad 2 x:-99..99 pad 3 ~ d:{\"am\",\"pm\"}\n| \"(\" ~ a:1..99 ~ \",\" ~ b:[xy]{0..3} ~ \")\"\n| c:[a-h] ~ r:1..8",
	"p:0..1 places 0..6 a[3]:-5..5 places 1..2 distinct",
	"n:1..1e4\np:2..1e12 prime a[n]:1..1e9 prime\nx:1..1e9 y:1..1e9 where gcd(x,y) == 1",
	"n:1..1e5 m:0..1e5\nrepeat m graph(u,v) forest\n  u:1..n v:1..n",
	"n:2..300 m:0..1e5\nrepeat m graph(u,v) bipartite simple\n  u:1..n v:1..n",
	"n:2..1e5 m:1..1e5\nrepeat m graph(u,v) bipartite connected dag\n  u:1..n v:1..n w:1..9",
	"n:3..1e5\nrepeat n convex(x,y)\n  x:-1e18..1e18 y:0..1e9\nm:3..20\nrepeat m convex(x,y) clockwise\n  x:0..9 y:0..9",
	"n:1..300\nrepeat i=1..n symmetric\n  d[j=1..n]:-9..9 where i != j or d[j] == 0\nrepeat i=1..n symmetric\n  s:[01]{n} where s[i] == \"0\"",
	"until \"0\" 2..40\n  n:1..9\n  a[n]:1..9\nuntil eof 0..3\n  x:1..9",
}

func mustParse(t testing.TB, text string) *spec.Spec {
	t.Helper()
	s, err := spec.Parse("in.spec", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// mustBeLegal also checks that a text in strict form prints back as it is.
func mustBeLegal(t testing.TB, s *spec.Spec, text string) {
	t.Helper()
	if canonical, complaint, err := s.Validate(t.Context(), text); canonical != text || complaint != "" || err != nil {
		t.Fatalf("%.200q gives %.200q, %q, %v", text, canonical, complaint, err)
	}
}

// draws returns the texts of some cases, from the given one on.
func draws(t testing.TB, s *spec.Spec, c gen.Case, count int) (texts []string) {
	t.Helper()
	d := gen.NewDrawer[string](s.Gen())
	defer d.Close()
	for range count {
		text, err := d.Draw(t.Context(), c)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		texts = append(texts, text)
		c.Index++
	}
	return texts
}

func numbers(text string) (values []int) {
	for _, token := range strings.Fields(text) {
		value, _ := strconv.Atoi(token)
		values = append(values, value)
	}
	return values
}

func TestDrawsAreLegal(t *testing.T) {
	for i, sample := range samples {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			s, small := mustParse(t, sample), mustParse(t, lowerLimits.Replace(sample))
			for _, text := range slices.Concat(draws(t, s, gen.Case{}, 200), draws(t, s, gen.Case{Index: 900, MaxSize: 12}, 40)) {
				mustBeLegal(t, s, text)
			}
			for _, text := range draws(t, small, gen.Case{Full: true}, 12) {
				mustBeLegal(t, small, text)
			}
		})
	}
}

func TestACaseIsAlwaysTheSame(t *testing.T) {
	for _, sample := range samples {
		c := gen.Case{Seed: 3, Index: 80}
		all := draws(t, mustParse(t, sample), c, 10)
		if c.Index += 9; draws(t, mustParse(t, sample), c, 1)[0] != all[9] {
			t.Errorf("%q: a case depends on those before it", sample)
		}
	}
}

func TestSizesFollowTheCase(t *testing.T) {
	s := mustParse(t, "n:1..5000 k:1..1e18 size x:1..1e18\na[n]:0..1")
	for _, test := range []struct {
		gen.Case
		least, most int
	}{{gen.Case{}, 1, 10}, {gen.Case{Index: 900}, 1, 10}, {gen.Case{Index: 900, MaxSize: 50}, 1, 50}} {
		var sizes, values []int
		for _, text := range draws(t, s, test.Case, 300) {
			head := numbers(text)
			sizes, values = append(sizes, head[0], head[1]), append(values, head[2])
		}
		if slices.Min(sizes) != test.least || slices.Max(sizes) != test.most || slices.Min(values) != 1 || slices.Max(values) != 1e18 {
			t.Errorf("%+v: sizes %d..%d, values %d..%d", test.Case, slices.Min(sizes), slices.Max(sizes), slices.Min(values), slices.Max(values))
		}
	}
}

func TestFullIsMostlyNearTheLimits(t *testing.T) {
	for description, tokens := range map[string]int{
		"n:1..2000\na[n]:0..1":                                                 2000,
		"n:1..2000\nrequire n % 2 == 1\na[n]:0..1":                             2000,
		"n:1..500\nrepeat n\n  a:1..99 b:1..99\nrequire sum(a) <= sum(b)":      1000,
		"t:1..100\nrepeat t\n  n:1..2000\n  a[n]:0..1\nrequire sum(n) <= 2000": 2000,
		"n:2..50 m:1..1e9\nrepeat m graph(u,v) simple\n  u:1..n v:1..n":        50 * 49,
		"n:1..1e9 m:1..1e9\na[n*m]:0..1\nrequire n*m <= 2000":                  2000,
	} {
		near := 0
		for _, text := range draws(t, mustParse(t, description), gen.Case{Full: true}, 40) {
			if len(strings.Fields(text)) >= tokens*3/4 {
				near++
			}
		}
		if near < 26 {
			t.Errorf("%q: %d of 40 are near the limit", description, near)
		}
	}
}

func TestShapesVary(t *testing.T) {
	seen := map[string]bool{}
	for _, text := range draws(t, mustParse(t, "n:30..30\na[n]:1..1e9\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n"), gen.Case{}, 200) {
		all, degrees := numbers(text), make([]int, 31)
		a := all[1:31]
		for _, end := range all[31:] {
			degrees[end]++
		}
		equal := slices.Min(a) == slices.Max(a)
		for shape, found := range map[string]bool{
			"path": slices.Max(degrees) == 2, "star": slices.Max(degrees) == 29, "binary": slices.Max(degrees) == 3,
			"equal": equal, "sorted": !equal && slices.IsSorted(a), "small": slices.Max(a) < 20, "huge": slices.Min(a) > 1e9-20,
		} {
			seen[shape] = seen[shape] || found
		}
	}
	for shape, found := range seen {
		if !found {
			t.Errorf("no case is %s", shape)
		}
	}
}

func TestRareLegalInputsAreDrawn(t *testing.T) {
	const edges, row = "\n  u:1..n v:1..n", "n:1..3\nrepeat n\n  "
	for description, want := range map[string]string{
		"n:3..3\nrepeat 2 graph(u,v) dag connected" + edges:              "3\n1 3\n2 3\n",
		"n:3..3\nrepeat 2 graph(u,v) simple directed connected" + edges:  "3\n1 3\n2 3\n",
		"a[2]:-2..2\nrequire sum(abs(a)) == 3":                           "1 -2\n",
		"a[i=1..3]:3-i..4\nrequire sum(a) <= 7":                          "3 4 0\n",
		row + "a:1..2 b:1..2\nrequire sum(a-b) == 0":                     "2\n2 1\n1 2\n",
		row + "| x:1..3\n  | \"b\"\nrequire sum(x) <= 3":                 "2\n3\nb\n",
		"s:[ab]{3}\nrequire count(s,\"a\") >= 1 and count(s,\"a\") <= 2": "baa\n",
		"w[2]:[ab]{1..2}\nrequire count(w,\"a\") <= 3":                   "a aa\n",
		"n:0..100 step 20 size":                                          "40\n",
		"n:1..1e5 size\nrequire n >= 50":                                 "52\n",
		"l:1e9..1e9 r:l..1e18\nrequire r-l <= 20":                        "1000000000 1000000012\n",
		"x:5e8..5e8 y:1..1e9\nrequire abs(x-y) <= 20":                    "500000000 499999988\n",
	} {
		if !slices.Contains(draws(t, mustParse(t, description), gen.Case{}, 2000), want) {
			t.Errorf("%q never gives %q", description, want)
		}
	}
}

func TestARemainderKeepsSizesSmall(t *testing.T) {
	for divisor, most := range map[string]int{"2": 10, "100": 100} {
		for _, text := range draws(t, mustParse(t, "n:1..1e5 size\nrequire n % "+divisor+" == 0"), gen.Case{}, 300) {
			if n := numbers(text)[0]; n > most {
				t.Fatalf("a multiple of %s is %d", divisor, n)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		spec string
		full bool
		want string
	}{
		{"n:1..5\nm:n+6..5", false, "in.spec:2:1: this cannot be met: the range of m is empty"},
		{"n:1..1e5\na[n]:1..9\nrequire sum(a) < n", false, "in.spec:3:1: this cannot be met: sum(a) < n"},
		{"n:1..1e5\na[n]:1..9\nrequire n < 0", true, "in.spec:3:1: this cannot be met: n < 0"},
		{"n:5..9\na[n]:1..4 distinct", false, "in.spec:2:1: this cannot be met: a has too few distinct values"},
		{"n:2..9\nrepeat n tree(u,v)\n  u:1..n v:1..n", false, "in.spec:2:1: this cannot be met: a tree has one edge fewer"},
		{"n:1..4 m:7..9\nrepeat m graph(u,v) simple\n  u:1..n v:1..n", false, "in.spec:2:1: this cannot be met: there are more edges"},
		{"repeat 9\n repeat 9\n  repeat 9\n   x:1..2\n   require x == 3", false, "in.spec:5:4: this cannot be met: x == 3"},
		{"n:1e18..1e18\na[n]:1..9", false, "in.spec:2:1: this asks for more than 30000000 values"},
		{"n:1..1e18\ns:[a]{n}", true, "in.spec:2:1: this asks for more than"},
		{"n:1..1e5\nrepeat n\n  a[n]:1..9", true, "in.spec:2:1: this asks for more than"},
		{"repeat 1e6\n  repeat 1e6\n    repeat 1e6\n      x:1..9", false, "this asks for more than"},
	} {
		d := gen.NewDrawer[string](mustParse(t, test.spec).Gen())
		_, err := d.Draw(t.Context(), gen.Case{Full: test.full})
		if d.Close(); err == nil || errors.Is(err, gen.ErrDiscard) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %s", test.spec, err, test.want)
		}
	}
}
