package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// programs solve the maximum subarray problem for up to ten numbers.
//
//go:embed programs
var programs embed.FS

// A bench is a scratch folder with the programs, a fresh duipai and a build cache.
type bench struct {
	ctx         context.Context
	root, dir   string
	duipai      string
	rounds      int
	precompiled bool // whether duipai may precompile headers, which would disturb later measurements
}

func newBench(ctx context.Context, rounds int) (*bench, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/duipai/duipai").Output()
	if err != nil {
		return nil, fmt.Errorf("run this from duipai's repository: %w", err)
	}
	dir, err := os.MkdirTemp("", "duipai-benchmark")
	if err != nil {
		return nil, err
	}
	b := &bench{ctx: ctx, root: strings.TrimSpace(string(module)), dir: dir, duipai: filepath.Join(dir, "duipai.exe"), rounds: rounds}
	build := b.command("go", "build", "-o", b.duipai, "./cmd/duipai")
	build.Dir, build.Env = b.root, append(build.Env, "CGO_ENABLED=0") // as a release is built
	_, _, buildErr := timed(build)
	sources, err := fs.Sub(programs, "programs")
	if err = errors.Join(buildErr, err, os.CopyFS(dir, sources)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return b, nil
}

func (b *bench) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "DUIPAI_CACHE="+filepath.Join(b.dir, "cache"), "DUIPAI_CACHE_SIZE=", "DUIPAI_PRECOMPILE=")
	if !b.precompiled {
		cmd.Env = append(cmd.Env, "DUIPAI_PRECOMPILE=0")
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that duipai cleans up
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

func (b *bench) run(name string, args ...string) (time.Duration, error) {
	_, took, err := timed(b.command(name, args...))
	return took, err
}

// timed returns a command's output and the wall time of its whole process.
func timed(cmd *exec.Cmd) ([]byte, time.Duration, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	took := time.Since(start)
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout.Bytes(), took, err
}

func inMilliseconds(took time.Duration, err error) (float64, error) {
	return took.Seconds() * 1000, err
}

func need(tools ...string) error {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			return skip(tool + " is not installed")
		}
	}
	return nil
}

// A campaign is what "duipai run --json" reports, and the time that the process took.
type campaign struct {
	Distinct float64
	Failures []struct{ Verdict string }
	took     time.Duration
}

func campaignArgs(flags []string, more ...string) []string {
	return slices.Concat([]string{"run", "--json", "--seed", "1", "--no-replay"}, flags, more)
}

// campaign returns the report even beside an error, which a found failure is too.
func (b *bench) campaign(flags []string, more ...string) (campaign, error) {
	output, took, err := timed(b.command(b.duipai, campaignArgs(flags, more...)...))
	var report struct{ Campaigns []campaign }
	if jsonErr := json.Unmarshal(output, &report); jsonErr != nil || len(report.Campaigns) != 1 {
		return campaign{}, errors.Join(err, jsonErr, errors.New("duipai reported no campaign"))
	}
	report.Campaigns[0].took = took
	return report.Campaigns[0], err
}
