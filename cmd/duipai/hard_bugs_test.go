package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// BenchmarkHardBugs runs a bare "duipai run" in each folder of the archive, on one seed an iteration.
// A folder whose name starts with "right" has a right solution and a fragile brute force.
func BenchmarkHardBugs(b *testing.B) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "benchmark", "hard_bugs.txt"))
	if err != nil {
		b.Fatal(err)
	}
	var bugs, caught, sound, passed float64
	for seed := 1; b.Loop(); seed++ {
		root := b.TempDir()
		if err := txtar.Write(archive, root); err != nil {
			b.Fatal(err)
		}
		folders, _ := os.ReadDir(root)
		for _, folder := range folders {
			start := time.Now()
			output, err := exec.Command("duipai", "run", filepath.Join(root, folder.Name()), "--seed", fmt.Sprint(seed), "--shrink-time", "2s").CombinedOutput()
			status := 0
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				status = exit.ExitCode()
			}
			want, total, right := 1, &bugs, &caught
			if strings.HasPrefix(folder.Name(), "right") {
				want, total, right = 0, &sound, &passed
			}
			*total++
			fmt.Printf("%-28s status %d in %v\n", folder.Name(), status, time.Since(start).Round(100*time.Millisecond))
			if status == want {
				*right++
			} else {
				fmt.Printf("%s\n", output)
			}
		}
	}
	b.ReportMetric(100*caught/bugs, "%caught")
	b.ReportMetric(100*passed/sound, "%right-passed")
}
