// Command benchmark measures duipai beside its baselines, and prints a Markdown table.
// Run it from the repository. Its arguments name the rows; with none it runs them all.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// A row is one comparison.
type row struct {
	name, work, baseline string
	floor                float64 // the least ratio that is promised; 0 for none
	measure              func(*bench) (result, error)
}

const shellLoop = "shell loop with `diff`"

var rows = slices.Concat([]row{
	{"cpp", "three C++ programs", shellLoop, 60, againstLoop(cppLoop, cppFlags...)},
	{"spec", "two C++ programs and a spec", shellLoop, 100, againstLoop(cppLoop, specFlags...)},
	{"arrays", "the same with 104 MB of static arrays", "the `spec` row", 0.5, largeArrays},
	{"python", "three Python programs", shellLoop, 80, againstLoop(pythonLoop, "-g", "gen.py", "-c", "sol.py", "-r", "brute.py")},
	{"mixed", "C++ with a Python brute force and generator", shellLoop, 80, againstLoop(mixedLoop, "-g", "gen.py", "-c", "sol.cpp", "-r", "brute.py")},
	{"java", "three Java programs", shellLoop, 25, againstLoop(javaLoop, "-g", "Gen.java", "-c", "Sol.java", "-r", "Brute.java")},
	{"sanitize", "C++ with `--sanitize`", "`--plain --sanitize`", 5, sanitized},
	{"edit", "an edit, to the first verdict", "`g++ -O2`", 1, editing(false)},
	{"edit-wrong", "a wrong edit, to a confirmed failure", "`g++ -O2`", 0, editing(true)},
	{"property", "a Go property, one worker", "`prop.ForAll`", 10, againstGopter(ourInts)},
	{"property-stock", "the same with gopter's generator", "`prop.ForAll`", 0, againstGopter(stockInts)},
	{"workers", "a Go property, two workers", "one worker", 1.7, twoWorkers},
}, solveRows(), []row{
	{"memory", "the harness's peak memory", "the limit", 1, peakMemory},
})

func main() {
	rounds := flag.Int("rounds", 3, "how often each side is measured")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: go run ./cmd/benchmark [-rounds N] [ROW...]\nrows: %s, or solve for all six problems\n", rowNames())
	}
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, flag.Args(), *rounds)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, names []string, rounds int) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	b, err := newBench(ctx, rounds)
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	fmt.Printf("%s/%s, %d cores, %s\n\n%s\n", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), runtime.Version(), tableHead)
	var failures []error
	for _, r := range chosen {
		measured, err := r.measure(b)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Println(r.line(measured, err))
		if _, skipped := errors.AsType[skip](err); err != nil && !skipped {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	return errors.Join(failures...)
}

func choose(names []string) ([]row, error) {
	if len(names) == 0 {
		return rows, nil
	}
	var chosen []row
	for _, name := range names {
		before := len(chosen)
		for _, r := range rows {
			if r.name == name || name == "solve" && slices.Contains(solvedProblems, r.name) {
				chosen = append(chosen, r)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("there is no row %q; the rows are %s", name, rowNames())
		}
	}
	return chosen, nil
}

func rowNames() string {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	return strings.Join(names, ", ")
}
