// Command release builds an archive of duipai for each system, with checksums.
// Run it at the top of the repository:
//
//	go run ./cmd/release [--version V] [--target OS/ARCH]... [--out DIR]
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// A version goes into file names and linker flags.
var validVersion = regexp.MustCompile(`^[\w.+-]+$`)

func main() {
	version := pflag.String("version", "", "the version to stamp (default: from git describe)")
	targets := pflag.StringSlice("target", allTargets, "build only for this `OS/ARCH`")
	out := pflag.String("out", "dist", "the `DIR` for the archives")
	pflag.Parse()
	err := errors.New("it takes flags only; see --help")
	if pflag.NArg() == 0 {
		err = release(*version, *targets, *out)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, targets []string, out string) (err error) {
	if _, err := os.Stat(command); err != nil {
		return fmt.Errorf("run it at the top of the repository: %w", err)
	}
	if version == "" {
		if version, err = output(exec.Command("git", "describe", "--tags", "--always", "--dirty")); err != nil {
			return fmt.Errorf("pass --version, since git gives none: %w", err)
		}
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("--version may have only letters, digits and _.+-, unlike %q", version)
	}
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("the target %q is not one of %s", target, strings.Join(allTargets, ", "))
		}
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := pack(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := publish(filepath.Join(out, name), archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return publish(filepath.Join(out, "duipai_"+version+"_checksums.txt"), sums.Bytes())
}

func publish(path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		return err
	}
	_, err := fmt.Println(path)
	return err
}

func output(program *exec.Cmd) (string, error) {
	var complaint strings.Builder
	program.Stderr = &complaint
	text, err := program.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program.Args[0], err, strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(text)), nil
}
