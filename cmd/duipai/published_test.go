//go:build published

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests run other people's programs, unedited, from a folder beside the repository.
var published = filepath.Join("..", "..", "..", "shared", "published")

type campaignResult struct {
	Cases, Distinct int
	Failures        []struct{ Verdict, Input, Stderr string }
}

func runCampaign(t *testing.T, args ...string) campaignResult {
	t.Helper()
	command := exec.Command("duipai", append([]string{"run", "--json", "--seed", "1", "--corpus", t.TempDir()}, args...)...)
	output, _ := command.Output()
	var document struct {
		Campaigns []campaignResult
		Error     string
	}
	if err := json.Unmarshal(output, &document); err != nil || document.Error != "" {
		t.Fatalf("%v: %v %s", args, err, document.Error)
	}
	return document.Campaigns[0]
}

// wrong has the bytes of the smallest counterexample known for each wrong program.
var wrong = map[string]int{"knight/bfs.cpp": 16, "mayan/pruned_dfs.cpp": 18, "milkweed/bfs.cpp": 10, "bloxorz/bfs_table.cpp": 6}

func TestPublishedWrongProgramsAreCaught(t *testing.T) {
	for source, known := range wrong {
		t.Run(source, func(t *testing.T) {
			problem := filepath.Dir(source)
			result := runCampaign(t, problem, "-c", filepath.Join(published, source))
			if len(result.Failures) != 1 || len(result.Failures[0].Input) > known+4 {
				t.Fatalf("got %+v, want one failure of about %d bytes", result.Failures, known)
			}
			validate := exec.Command("duipai", "validate", problem)
			validate.Stdin = strings.NewReader(result.Failures[0].Input)
			if complaint, err := validate.CombinedOutput(); err != nil {
				t.Errorf("%q: %s", result.Failures[0].Input, complaint)
			}
		})
	}
}

func TestPublishedRightProgramsPass(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(published, "*", "*.cpp"))
	passed := 0
	for _, path := range paths {
		problem := filepath.Base(filepath.Dir(path))
		source := problem + "/" + filepath.Base(path)
		if wrong[source] > 0 || slices.Contains([]string{"buses/generator.cpp", "buses/iddfs.cpp", "weather/bfs.cpp"}, source) {
			continue
		}
		// They passed their contests' tests, and some are slow on harder inputs. Their answers must be right.
		for _, f := range runCampaign(t, problem, "-c", path, "--duration", "2s", "--no-shrink").Failures {
			if f.Verdict != "time-limit" {
				t.Errorf("%s: %s on %.200q: %.200s", source, f.Verdict, f.Input, f.Stderr)
			}
		}
		passed++
	}
	if passed < 7 {
		t.Errorf("found only %d right programs", passed)
	}
}

func TestPublishedReadBeforeAnArrayIsFound(t *testing.T) {
	result := runCampaign(t, "knight", "-c", filepath.Join(published, "knight", "bfs.cpp"), "--sanitize")
	for _, f := range result.Failures {
		if f.Verdict == "runtime-error" && strings.Contains(f.Stderr, "out of bounds") {
			return
		}
	}
	t.Errorf("got %+v", result.Failures)
}

func TestPublishedSetupRunsOnTwoWorkers(t *testing.T) {
	buses := filepath.Join(published, "buses")
	result := runCampaign(t, "-j", "2", "-n", "20", "--time-limit", "20s",
		"-c", filepath.Join(buses, "iddfs.cpp"), "-r", filepath.Join(buses, "bound.cpp"), "-g", filepath.Join(buses, "generator.cpp"))
	if result.Cases != 20 || len(result.Failures) > 0 {
		t.Errorf("got %+v", result)
	}
}
