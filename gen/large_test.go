package gen_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

// threshold is the least size that fails. The size of the failing input is half as much again.
const threshold = 4097

func firstNumber(input string) int {
	n, _ := strconv.Atoi(strings.Fields(input + " 0")[0])
	return n
}

func arrayText(n int) string {
	return fmt.Sprintln(n) + strings.Join(strings.Fields(times(n, func(i int) string { return fmt.Sprint(1+i*7919%1000003, " ") })), " ") + "\n"
}

func pathText(n int) string {
	return fmt.Sprintln(n) + times(n-1, func(i int) string { return fmt.Sprintln(i+1, i+2, 1+i*7919%1000003) })
}

func through(t *testing.T, description string) *spec.Spec {
	s, err := spec.Parse("test", description)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// largeRoutes gives a minimizer for each route, and a text of about 6,000 elements for it.
func largeRoutes(t *testing.T) map[string]func() (gen.Minimizer[string], string) {
	const n = threshold * 3 / 2
	array := through(t, "n:1..1e5\na[n]:1..1e9")
	tree := through(t, "n:1..1e5\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n w:1..1e9")
	asText := func(s *spec.Spec) gen.Minimizer[string] {
		return gen.Minimizer[string]{Admit: func(ctx context.Context, input string) (string, bool) {
			canonical, complaint, _ := s.Validate(ctx, input)
			return canonical, complaint == ""
		}}
	}
	drawn := func(m gen.Minimizer[string]) (gen.Minimizer[string], string) {
		d := gen.NewDrawer[string](m.Gen)
		defer d.Close()
		for m.Origin = (&gen.Case{Index: 1000}); ; m.Origin.Index++ {
			if input, _ := d.Draw(t.Context(), *m.Origin); firstNumber(input) > n {
				return m, input
			}
		}
	}
	choices := gen.Custom(func(s *gen.Source) string {
		values := gen.List(s, 1, 2*n, func(int) int { return s.Uniform(1, 1e9) })
		return fmt.Sprintln(len(values)) + row(values)
	})
	program := outsideProgram(func(word func(int) int, emit func(int)) {
		n := word(0)%(2*n) + 1
		emit(n)
		for range n {
			emit(word(1)%1e9 + 1)
		}
	})
	return map[string]func() (gen.Minimizer[string], string){
		"spec array": func() (gen.Minimizer[string], string) { return gen.Minimizer[string]{Grammar: array}, arrayText(n) },
		"spec tree":  func() (gen.Minimizer[string], string) { return gen.Minimizer[string]{Grammar: tree}, pathText(n) },
		"text array": func() (gen.Minimizer[string], string) { return asText(array), arrayText(n) },
		"text tree":  func() (gen.Minimizer[string], string) { return asText(tree), pathText(n) },
		"choices":    func() (gen.Minimizer[string], string) { return drawn(gen.Minimizer[string]{Gen: choices}) },
		"tape": func() (gen.Minimizer[string], string) {
			return drawn(gen.Minimizer[string]{Gen: program, Admit: admitAll[string]})
		},
	}
}

// The clock is simulated: a run takes half a second of it, and nothing else takes any.
func TestALargeFailureArrivesAtItsSizeInTime(t *testing.T) {
	for name, route := range largeRoutes(t) {
		m, input := route()
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
				defer cancel()
				start, arrived := time.Now(), time.Duration(0)
				m.Fails = func(_ context.Context, input string) bool {
					time.Sleep(time.Second / 2)
					return firstNumber(input) >= threshold && len(strings.Fields(input)) > firstNumber(input)
				}
				m.Improved = func(best string, _ int) {
					if arrived == 0 && firstNumber(best) == threshold {
						arrived = time.Since(start)
					}
				}
				best, runs := m.Minimize(ctx, input)
				t.Logf("%-10s at its size after %v, over after %v and %d runs: %.30q", name, arrived, time.Since(start), runs, best)
				if firstNumber(best) != threshold || arrived > 20*time.Second || ctx.Err() != nil {
					t.Errorf("%s: size %d after %v, and over after %v", name, firstNumber(best), arrived, time.Since(start))
				}
				if last := strings.Fields(best)[len(strings.Fields(best))-1]; last != "1" {
					t.Errorf("%s: the last value is still %s", name, last)
				}
			})
		})
	}
}

func TestCoarseCutsSizesAndLeavesValues(t *testing.T) {
	for name, route := range largeRoutes(t) {
		for _, least := range []int{5, threshold} {
			m, input := route()
			m.Coarse = true
			m.Fails = func(_ context.Context, input string) bool {
				return firstNumber(input) >= least && len(strings.Fields(input)) > firstNumber(input)
			}
			best, runs := m.Minimize(t.Context(), input)
			tokens := strings.Fields(best)
			last := tokens[len(tokens)-1]
			if firstNumber(best) != least || len(last) < 3 || !slices.Contains(strings.Fields(input), last) || least > 5 && runs > 80 {
				t.Errorf("%s, from %d: size %d and last value %s after %d runs", name, least, firstNumber(best), last, runs)
			}
		}
	}
}

func TestAnAimedCaseIsDrawnAgainAtLowerLevels(t *testing.T) {
	// The size is no choice, so no edit of the choices can lower it.
	g := gen.Custom(func(s *gen.Source) string { return fmt.Sprint(s.Case().Aim().Size(), " ", s.Case().Aim().Nth) })
	origin := gen.Case{Index: gen.Aim{Purpose: gen.Sized, Level: 100, Nth: 7}.Index()}
	fails := func(_ context.Context, input string) bool { return firstNumber(input) > 65536 }
	best, runs := gen.Minimizer[string]{Gen: g, Origin: &origin, Fails: fails}.Minimize(t.Context(), "4194304 7")
	if best != "77936 7" || runs > 10 {
		t.Errorf("got %q after %d runs", best, runs)
	}
}
