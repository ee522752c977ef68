// Package failing has tests that are meant to fail, for a real go test to run.
package failing

import (
	"os"
	"runtime/debug"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// problem fails on about one case in a hundred, and on none of those that Fuzz starts from.
var problem = harness.Problem[int, bool]{
	Gen:       gen.Custom(func(s *gen.Source) int { return s.Uniform(0, 9999) }),
	Reference: func(n int) bool { return n >= 9900 },
	Candidate: func(int) bool { return false },
}

// TestMain keeps saved cases out of the source tree.
func TestMain(m *testing.M) {
	if err := os.Chdir(os.Getenv("SCRATCH")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestLarge(t *testing.T) {
	t.Run("it's (odd)", func(t *testing.T) { harness.Check(t, problem) })
}

func FuzzLarge(f *testing.F) { harness.Fuzz(f, problem) }

func FuzzWord(f *testing.F) {
	harness.Fuzz(f, harness.Problem[string, bool]{
		Gen:       gen.String("abcdefghijklmnopqrstuvwxyz", 0, 100),
		Reference: func(string) bool { return false },
		Candidate: isTheWord,
	})
}

// isTheWord has a branch for each letter, which coverage can see.
func isTheWord(w string) bool {
	if len(w) >= 6 && w[0] == 'd' {
		if w[1] == 'u' {
			if w[2] == 'i' {
				if w[3] == 'p' {
					if w[4] == 'a' {
						return w[5] == 'i'
					}
				}
			}
		}
	}
	return false
}

func endless(n int) int { return endless(n+1) + 1 }

func TestFatal(t *testing.T) {
	debug.SetMaxStack(1 << 20)
	die := map[string]func(){"recursion": func() { endless(0) }, "exit": func() { os.Exit(3) }}[os.Getenv("DEATH")]
	p := problem
	p.Candidate = func(n int) bool {
		if n == 9900 {
			die()
		}
		return n >= 9900
	}
	p.Gen, p.Options.Cases = gen.Int(9000, 9900), 100_000
	harness.Check(t, p)
}
