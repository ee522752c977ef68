package invariant

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const billion = 1_000_000_000

// printer writes one output of a generator.
type printer struct {
	*rand.Rand
	strings.Builder
}

func (p *printer) in(lo, hi int) int { return lo + p.IntN(hi-lo+1) }

func (p *printer) line(values ...any) { fmt.Fprintln(p, values...) }

func (p *printer) count(lo, hi int) int {
	n := p.in(lo, hi)
	p.line(n)
	return n
}

func (p *printer) list(n, lo, hi int) {
	values := make([]any, n)
	for i := range values {
		values[i] = p.in(lo, hi)
	}
	p.line(values...)
}

func (p *printer) word(length int, letters string) string {
	word := make([]byte, length)
	for i := range word {
		word[i] = letters[p.IntN(len(letters))]
	}
	return string(word)
}

// sampleOf returns 200 outputs, one a call, and counts them.
func sampleOf(generate func(*printer), seed uint64, drawn *int) func() (string, bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() (string, bool) {
		if *drawn == 200 {
			return "", false
		}
		*drawn++
		p := &printer{Rand: random}
		generate(p)
		return p.String(), true
	}
}

func bigValues(p *printer) { p.list(p.count(1, 50), 0, billion) }

func smallValues(p *printer) { p.list(p.count(1, 10), 0, 30) }

// In these texts a slash ends a line.
var generators = []struct {
	name          string
	generate      func(*printer)
	kept, refused []string
}{
	{"big values", bigValues, []string{"1/1", "2/1 2", "3/3 2 1"}, []string{"2/1 1", "3/1 2 1", "1/0", "3/1 2"}},
	{"small values", smallValues, []string{"2/1 1", "1/0"}, nil},
	{"reals", func(p *printer) { p.line(p.Float64()-0.5, p.Float64()-0.5) }, []string{"0.1 -0.1"}, []string{"0.000 0.1", "-0.0 0.1", "0.1 0.1"}},
	{"two lists", func(p *printer) {
		n, m := p.in(1, 1000), p.in(1, 1000)
		p.line(n, m)
		p.list(n, 1, 5)
		p.list(m, 1, billion*billion)
	}, []string{"2 2/1 1/1 2"}, []string{"2 2/1 2/1 1"}},
	{"points that share coordinates", func(p *printer) {
		for range p.count(2, 20) {
			p.line(p.in(1, 2000), p.in(1, 2000))
		}
	}, []string{"2/1 2/1 3"}, []string{"2/1 2/1 2", "3/1 2/3 4/1 2"}},
	{"points in general position", func(p *printer) {
		for range p.count(3, 20) {
			p.line(p.in(1, billion), p.in(1, billion))
		}
	}, []string{"3/1 2/3 4/5 7"}, []string{"3/1 2/3 4/5 6"}},
	{"points as two lists", func(p *printer) {
		n := p.count(2, 20)
		p.list(n, 1, 2000)
		p.list(n, 1, 2000)
	}, []string{"2/1 1/2 3"}, []string{"2/1 1/2 2"}},
	{"points with no count", func(p *printer) {
		for range p.in(2, 20) {
			p.line(p.in(1, billion), p.in(1, billion))
		}
	}, []string{"1 2/3 4"}, []string{"1 2/1 2"}},
	{"a triangle", func(p *printer) {
		for range 3 {
			p.line(p.in(1, billion), p.in(1, billion))
		}
	}, []string{"1 2/3 4/5 7"}, []string{"1 2/3 4/1 2"}},
	{"a sparse graph", func(p *printer) {
		n, m := p.in(500_000, 1_000_000), p.in(1, 10)
		p.line(n, m)
		for range m {
			p.line(p.in(1, n), p.in(1, n), p.in(1, 9))
		}
	}, []string{"4 2/1 2 1/3 4 1"}, []string{"3 2/1 2 1/1 2 2", "3 2/1 2 1/2 1 2", "3 1/1 1 1"}},
	{"a dense graph", func(p *printer) {
		n := p.in(2, 9)
		p.line(n, 20*n)
		for range 20 * n {
			p.line(p.in(1, n), p.in(1, n))
		}
	}, []string{"3 3/1 1/1 2/3 2", "1 1/1 1"}, []string{"3 2/1 2/1 2", "4 2/1 2/3 4"}},
	{"weights beside vertices", func(p *printer) {
		n := p.count(2, 20)
		for v := 2; v <= n; v++ {
			p.line(p.in(1, v-1), v, p.in(1, billion))
		}
	}, []string{"2/1 2 1", "3/1 2 2/2 3 3"}, []string{"2/1 1 1", "3/1 2 1/2 1 2"}},
	{"words", func(p *printer) {
		for range p.count(2, 10) {
			p.line(p.word(p.in(8, 20), "abcdefgh"))
		}
	}, []string{"2/a/aa"}, []string{"2/a/a"}},
	{"a binary string", func(p *printer) { p.line(p.word(p.count(1, 5000), "01")) }, []string{"1/0", "1/1"}, nil},
	{"several tests", func(p *printer) {
		for range p.count(1, 5) {
			bigValues(p)
		}
	}, []string{"2/1/1/1/1", "1/2/2 1"}, []string{"2/1/1/2/1 1", "1/1/0"}},
	{"tests until a zero", func(p *printer) {
		for range p.in(1, 5) {
			for range p.count(1, 9) {
				p.line(p.in(1, 2000), p.in(1, 2000))
			}
		}
		p.line(0)
	}, []string{"1/1 2/1/1 2/0"}, []string{"1/1 2/2/1 2/1 2/0"}},
	{"queries", func(p *printer) {
		n, q := p.in(1, 20), p.in(1, 20)
		p.line(n, q)
		p.list(n, 1, 9)
		for range q {
			if p.in(0, 1) == 0 {
				p.line("add", p.in(0, billion))
			} else {
				p.line("sum", p.in(0, n), p.in(0, n))
			}
		}
	}, []string{"1 3/1/add 1/sum 0 0/sum 0 0"}, []string{"1 2/1/add 1/add 1", "1 1/1/add 0"}},
	{"a matrix", func(p *printer) {
		n, m := p.in(1, 9), p.in(1, 9)
		p.line(n, m)
		for range n {
			p.list(m, 1, billion)
		}
	}, []string{"1 1/1", "2 2/1 2/3 4"}, []string{"2 2/1 2/3 1"}},
}

func lines(text string) string { return strings.ReplaceAll(text, "/", "\n") + "\n" }

func TestSmallTextsKeepWhatOrdinaryOnesHave(t *testing.T) {
	for _, g := range generators {
		for seed := range uint64(3) {
			sample := sampleOf(g.generate, seed, new(int))
			input, _ := sample()
			set := Learn(input, sample)
			for _, text := range append(g.kept, strings.TrimSpace(input)) {
				if !set.Holds(lines(text)) {
					t.Errorf("%s, seed %d: %q is refused", g.name, seed, text)
				}
			}
			for _, text := range g.refused {
				if set.Holds(lines(text)) {
					t.Errorf("%s, seed %d: %q is kept", g.name, seed, text)
				}
			}
		}
	}
}

func TestWhatTheInputLacksIsNotKept(t *testing.T) {
	set := Learn(lines("3/700 800 700"), sampleOf(bigValues, 0, new(int)))
	if !set.Holds(lines("2/1 1")) || set.Holds(lines("2/0 1")) {
		t.Error("equal values should be kept, and zero still refused")
	}
}

func TestTheSampleGrowsOnlyBeforeARefusal(t *testing.T) {
	drawn := 0
	set := Learn(lines("1/5"), sampleOf(bigValues, 0, &drawn))
	if !set.Holds(lines("2/1 2")) || drawn != firstSamples {
		t.Errorf("%d samples to keep a text", drawn)
	}
	if set.Holds(lines("2/1 1")) || drawn != 200 {
		t.Errorf("%d samples to refuse a text", drawn)
	}
}

func TestAnyTextsGiveASetThatKeepsThem(t *testing.T) {
	for seed := range uint64(300) {
		noise := func(p *printer) { fmt.Fprint(p, p.word(p.in(0, int(seed%40)), "0112-a.  \n\n")) }
		sample := sampleOf(noise, seed, new(int))
		input, _ := sample()
		set := Learn(input, sample)
		again := sampleOf(noise, seed, new(int))
		for range 40 {
			if text, _ := again(); !set.Holds(text) {
				t.Fatalf("seed %d: the sample's own %q is refused", seed, text)
			}
		}
	}
}
