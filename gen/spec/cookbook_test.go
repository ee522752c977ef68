package spec_test

import (
	"fmt"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
)

// checker reads an input as a problem's own validator would. It panics at a fault.
type checker struct{ tokens []string }

func must(holds bool) {
	if !holds {
		panic("a constraint is broken")
	}
}

func (c *checker) word(pattern *regexp.Regexp) string {
	token := c.tokens[0]
	c.tokens = c.tokens[1:]
	must(pattern.MatchString(token))
	return token
}

var (
	anyWord = regexp.MustCompile(``)
	handle  = regexp.MustCompile(`^[a-zA-Z0-9]{1,20}$`)
	clock   = regexp.MustCompile(`^([01]\d|2[0-3]):[0-5]\d$`)
)

func (c *checker) int(lo, hi int) int {
	token := c.word(anyWord)
	value, _ := strconv.Atoi(token)
	must(strconv.Itoa(value) == token && lo <= value && value <= hi)
	return value
}

func (c *checker) ints(n, lo, hi int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = c.int(lo, hi)
	}
	return values
}

// problems has the checks of the cookbook's problems, and a sample or other legal input of each.
var problems = map[string]struct {
	sample string
	check  func(c *checker)
}{
	"Codeforces 149D": {"(()())", func(c *checker) {
		s := c.word(anyWord)
		must(len(s) <= 700)
		for strings.Contains(s, "()") {
			s = strings.ReplaceAll(s, "()", "")
		}
		must(s == "")
	}},
	"Codeforces 166B": {"6\n-2 1\n0 3\n3 3\n4 1\n3 -2\n2 -2", func(c *checker) {
		n := c.int(3, 1e5)
		p := c.ints(2*n, -1e9, 1e9)
		turnsRight := func(a, b, c int) bool {
			return (p[2*b]-p[2*a])*(p[2*c+1]-p[2*a+1]) < (p[2*b+1]-p[2*a+1])*(p[2*c]-p[2*a])
		}
		for i := range n {
			must(turnsRight(i, (i+1)%n, (i+2)%n) && (i < 2 || turnsRight(0, i-1, i) && turnsRight(0, 1, i)))
		}
	}},
	"Codeforces 469B": {"2 3 0 20\n15 17\n23 26\n1 4\n7 11\n15 17", func(c *checker) {
		counts := c.ints(2, 1, 50)
		c.int(c.int(0, 1000), 1000)
		for _, count := range counts {
			for last := -1; count > 0; count-- {
				last = c.int(c.int(last+1, 1000)+1, 1000)
			}
		}
	}},
	"Codeforces 501B": {"3\nMisha ILoveCodeforces\nVasya Petrov\nPetrov VasyaPetrov123", func(c *checker) {
		isCurrent := map[string]bool{}
		for range c.int(1, 1000) {
			old, next := c.word(handle), c.word(handle)
			current, used := isCurrent[old]
			must(current || !used)
			isCurrent[old] = false
			_, used = isCurrent[next]
			must(!used)
			isCurrent[next] = true
		}
	}},
	"Codeforces 706D": {"5\n+ 8\n+ 8\n? 3\n- 8\n- 8", func(c *checker) {
		copies := map[int]int{}
		for range c.int(1, 2e5) {
			change, known := map[string]int{"+": 1, "-": -1, "?": 0}[c.word(anyWord)]
			x := c.int(1, 1e9)
			copies[x] += change
			must(known && copies[x] >= 0)
		}
	}},
	"Codeforces 892A": {"2\n3 5\n3 6", func(c *checker) {
		for _, a := range c.ints(c.int(2, 1e5), 0, 1e9) {
			c.int(a, 1e9)
		}
	}},
	"Codeforces 1181B": {"3\n101", func(c *checker) { must(c.int(2, 1e5) == len(c.word(regexp.MustCompile(`^[1-9]\d*$`)))) }},
	"Codeforces 1692D": {"2\n03:12 360\n00:00 1", func(c *checker) {
		for range c.int(1, 100) {
			c.word(clock)
			c.int(1, 1440)
		}
	}},
	"AtCoder ABC217 E": {"4\n3\n1 0\n3\n2", func(c *checker) {
		length := 0
		for range c.int(1, 2e5) {
			switch c.int(1, 3) {
			case 1:
				c.int(0, 1e9)
				length++
			case 2:
				length--
			}
			must(length >= 0)
		}
	}},
	"AtCoder ABC212 G": {"998244353", func(c *checker) { must(big.NewInt(int64(c.int(2, 1e12))).ProbablyPrime(0)) }},
	"AtCoder APC001 D": {"5 2\n3 1 4 1 5\n3 0\n4 0", func(c *checker) {
		n := c.int(1, 1e5)
		m := c.int(0, n-1)
		c.ints(n, 1, 1e9)
		// A forest can be taken apart leaf by leaf. Of a leaf's neighbours, their xor is the one left.
		degree, neighbours := make([]int, n), make([]int, n)
		for ends := range slices.Chunk(c.ints(2*m, 0, n-1), 2) {
			for i, v := range ends {
				degree[v]++
				neighbours[v] ^= ends[1-i]
			}
		}
		for v := range n {
			for ; degree[v] == 1; v = neighbours[v] {
				degree[v], m = 0, m-1
				degree[neighbours[v]]--
				neighbours[neighbours[v]] ^= v
			}
		}
		must(m == 0)
	}},
	"AtCoder ARC083 D": {"3\n0 1 3\n1 0 2\n3 2 0", func(c *checker) {
		n := c.int(1, 300)
		a := c.ints(n*n, 0, 1e9)
		for at, value := range a {
			must(value == a[at%n*n+at/n] && (value == 0) == (at%n == at/n))
		}
	}},
	"A functional graph with no fixed point": {"3\n2 1 1", func(c *checker) {
		n := c.int(2, 2e5)
		for i := range n {
			must(c.int(1, n) != i+1)
		}
	}},
	"A triangle of numbers": {"2\n7\n3 8", func(c *checker) {
		n := c.int(1, 100)
		c.ints(n*(n+1)/2, 0, 99)
	}},
}

func isLegal(check func(*checker), text string) (legal bool) {
	defer func() { legal = recover() == nil }()
	c := &checker{strings.Fields(text)}
	check(c)
	must(len(c.tokens) == 0)
	return true
}

func cookbook(t testing.TB) map[string]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/spec.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "## Cookbook")
	recipes := map[string]string{}
	for text := range strings.SplitSeq(strings.TrimSpace(strings.Split(section, "```")[1]), "\n\n") {
		recipes[text[2:strings.IndexAny(text, ":\n")]] = text
	}
	return recipes
}

func TestTheCookbookIsExact(t *testing.T) {
	recipes := cookbook(t)
	if len(recipes) != len(problems) {
		t.Errorf("%d recipes, but %d checks", len(recipes), len(problems))
	}
	for name, problem := range problems {
		t.Run(name, func(t *testing.T) {
			s := mustParse(t, recipes[name])
			mustBeLegal(t, s, problem.sample+"\n")
			small, limits := draws(t, s, gen.Case{}, 150), aimed(t, s, gen.Aim{Purpose: gen.AtLimits}, 1)
			for _, text := range slices.Concat(small, limits, aimed(t, s, gen.Aim{Purpose: gen.Sized, Level: 36}, 50)) {
				if !isLegal(problem.check, text) {
					t.Fatalf("drew %.300q", text)
				}
			}
			space := s.Space()
			if size, axis := space.Measure(limits[0])[0], space.Axes[0]; size < axis.Most-axis.Most/1000 {
				t.Errorf("%s reaches %d of %d", axis.Name, size, axis.Most)
			}
			// With one token in the place of another, the spec and the check must still agree.
			for i, text := range small {
				tokens := regexp.MustCompile(`\S+`).FindAllStringIndex(text, -1)
				to, from := tokens[i%len(tokens)], tokens[i*i/7%len(tokens)]
				changed := text[:to[0]] + []string{text[from[0]:from[1]], text[to[0]+1:to[1]] + text[to[0]:to[0]+1], fmt.Sprint(i % 4)}[i%3] + text[to[1]:]
				_, complaint, _ := s.Validate(t.Context(), changed)
				if legal := isLegal(problem.check, changed); legal != (complaint == "") && !strings.Contains(complaint, "end of the line") {
					t.Errorf("%q: legal is %v, but the complaint is %q", changed, legal, complaint)
				}
			}
		})
	}
}

// BenchmarkCookbook draws each recipe at two sizes. Time should grow in step with them.
func BenchmarkCookbook(b *testing.B) {
	recipes := cookbook(b)
	for name, text := range map[string]string{"bag": recipes["Codeforces 706D"], "brackets": "s:brackets{2..2e5}", "convex": strings.Replace(recipes["Codeforces 166B"], "1e5", "2e5", 1)} {
		for _, size := range []int{20_000, 200_000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				s := mustParse(b, text)
				for nth := uint64(0); b.Loop(); nth++ {
					draws(b, s, gen.Case{Index: gen.Aim{Purpose: gen.AtLimits, Nth: nth}.Index(), MaxSize: size}, 1)
				}
			})
		}
	}
}
