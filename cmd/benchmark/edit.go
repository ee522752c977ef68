package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// editing times a campaign of one case after each edit of the solution.
func editing(wrong bool) func(*bench) (result, error) {
	return func(b *bench) (result, error) {
		if err := need("g++"); err != nil {
			return result{}, err
		}
		b.precompiled = true
		defer func() { b.precompiled = false }()
		rerun := func() (float64, error) {
			if err := b.edit(wrong); err != nil {
				return 0, err
			}
			c, err := b.campaign([]string{"-g", "gen.cpp", "-c", "edited.cpp", "-r", "brute.cpp"}, "-n", "1", "--no-shrink")
			if wrong && len(c.Failures) == 1 && c.Failures[0].Verdict == "wrong-answer" {
				err = nil
			} else if wrong {
				err = errors.Join(err, errors.New("the wrong answer was not found"))
			}
			return inMilliseconds(c.took, err)
		}
		// The first run starts the header's build. The second lets a build that had to wait its turn start.
		for range 2 {
			if _, err := rerun(); err != nil {
				return result{}, err
			}
			b.awaitCache()
		}
		compile := func() (float64, error) { return inMilliseconds(b.run("g++", "-O2", "-o", "edited", "edited.cpp")) }
		return compare(b.rounds+2, milliseconds, compile, rerun)
	}
}

// edit writes a solution that no cache has seen.
func (b *bench) edit(wrong bool) error {
	text, err := programs.ReadFile("programs/sol.cpp")
	if err != nil {
		return err
	}
	if wrong {
		text = bytes.Replace(text, []byte("cout << best"), []byte("cout << best + 1"), 1)
	}
	text = fmt.Appendf(text, "long long edited = %d;\n", time.Now().UnixNano())
	return os.WriteFile(filepath.Join(b.dir, "edited.cpp"), text, 0o600)
}

// awaitCache waits until no build has a scratch folder. duipai bounds the time of each.
func (b *bench) awaitCache() {
	for b.ctx.Err() == nil {
		if building, _ := filepath.Glob(filepath.Join(b.dir, "cache", "builds", "*", "tmp")); len(building) == 0 {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}
