package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var solvedProblems = []string{"sudoku", "mayan", "floodit", "powercows", "squares", "weather"}

func solveRows() (rows []row) {
	for _, problem := range solvedProblems {
		rows = append(rows, row{problem, "`solve " + problem + "` on the contest data", "the fastest published program", 2,
			func(b *bench) (result, error) { return b.solve(problem) }})
	}
	return rows
}

func (b *bench) solve(problem string) (result, error) {
	shared := filepath.Join(b.root, "..", "shared")
	inputs, _ := filepath.Glob(filepath.Join(shared, "contest-data", problem, "*.in"))
	sources, _ := filepath.Glob(filepath.Join(shared, "published", problem, "*.cpp"))
	if len(inputs) == 0 || len(sources) == 0 {
		return result{}, skip("../shared has no contest data or no published program")
	}
	if err := need("g++"); err != nil {
		return result{}, err
	}
	probes := []probe{b.answerAll(inputs, b.duipai, "solve", problem)}
	for i, source := range sources {
		binary := filepath.Join(b.dir, fmt.Sprint(problem, i, ".exe"))
		if _, err := b.run("g++", "-O2", "-o", binary, source); err != nil {
			return result{}, err
		}
		probes = append(probes, b.answerAll(inputs, binary))
	}
	times, err := medians(3*b.rounds, probes...)
	if err != nil {
		return result{}, err
	}
	return result{slices.Min(times[1:]), times[0], milliseconds}, nil
}

// answerAll sums the times of one process for each input, and checks the answers.
func (b *bench) answerAll(inputs []string, name string, args ...string) probe {
	return func() (float64, error) {
		var total time.Duration
		for _, path := range inputs {
			want, err := os.ReadFile(strings.TrimSuffix(path, ".in") + ".ans")
			if err != nil {
				return 0, err
			}
			input, err := os.Open(path)
			if err != nil {
				return 0, err
			}
			cmd := b.command(name, args...)
			cmd.Stdin = input
			got, took, err := timed(cmd)
			_ = input.Close()
			if err != nil {
				return 0, err
			}
			if !slices.Equal(strings.Fields(string(got)), strings.Fields(string(want))) {
				return 0, fmt.Errorf("%s gives a wrong answer for %s", cmd, path)
			}
			total += took
		}
		return inMilliseconds(total, nil)
	}
}
