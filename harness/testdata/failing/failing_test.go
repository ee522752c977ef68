// Package failing has tests that are meant to fail, for a real go test to run.
package failing

import (
	"os"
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
