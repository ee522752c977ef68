package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

func planRust(_ context.Context, j *job) (recipe, error) {
	if len(j.files) > 1 { // a converted copy would not find its modules
		if err := j.requireUTF8(j.files[:1]); err != nil {
			return recipe{}, err
		}
	}
	plan := recipe{flags: j.flags("-Copt-level=2", "--cfg=ONLINE_JUDGE"), key: []string{rustupState()}, command: runBinary}
	// rustc takes each of these only once. A file's name need not be a valid crate's.
	for _, option := range [][2]string{{"--edition", "2021"}, {"--crate-name", "main"}} {
		if !slices.ContainsFunc(plan.flags, func(flag string) bool { return strings.HasPrefix(flag, option[0]) }) {
			plan.flags = append(plan.flags, option[0]+"="+option[1])
		}
	}
	if j.Sanitize {
		plan.flags = append(plan.flags, "-Cdebug-assertions=on", "-Coverflow-checks=on")
	}
	if runtime.GOOS != "linux" {
		plan.key = append(plan.key, fmt.Sprint(linkedStack(j.Memory)))
	}
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		if err := j.writeConverted(out); err != nil {
			return nil, err
		}
		version, err := j.ask(ctx, out, launch{args: []string{j.compiler, "-vV"}})
		if err != nil {
			return nil, err
		}
		args := slices.Concat([]string{j.compiler}, rustStack(runtime.GOOS, version, j.Memory), out.expand(plan.flags),
			[]string{"--emit=link,dep-info", "-o", filepath.Join(out.scratch(), filepath.Base(out.binary())), j.shortPath(j.readablePath(out))})
		// With two outputs rustc names both after the stem of -o.
		if err := j.compile(ctx, out, launch{args: args}); err != nil {
			return nil, err
		}
		if err := os.Rename(filepath.Join(out.scratch(), filepath.Base(out.binary())), out.binary()); err != nil {
			return nil, err
		}
		return readDependencies(out)
	}
	return plan, nil
}

func rustStack(system, version string, memory int64) []string {
	if strings.Contains(version, "windows-msvc") {
		return []string{fmt.Sprintf("-Clink-arg=/STACK:%d", linkedStack(memory))}
	}
	if flags := linkFlags(system, memory, false); flags != nil {
		return []string{"-Clink-arg=" + flags[0]}
	}
	return nil
}

// rustupState changes when rustup's rustc, itself unchanged, comes to start another.
func rustupState() string {
	home, _ := os.UserHomeDir() // without one there is no rustup
	root := cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup"))
	paths := []string{filepath.Join(root, "settings.toml")}
	toolchains, _ := os.ReadDir(filepath.Join(root, "toolchains"))
	for _, toolchain := range toolchains {
		paths = append(paths, filepath.Join(root, "toolchains", toolchain.Name(), "bin"))
	}
	return fingerprint("", paths)
}

var rustModule = lazy.Regexp(`\bmod\s+(?:r#)?(\w+)\s*;|(?:#\[\s*path\s*=|\binclude(?:_str|_bytes)?!\s*\()\s*"([^"]+)"`)

// rustModules finds the usual modules. The dependency file catches the rest.
func rustModules(_ *job, file source) []string {
	var paths []string
	for _, match := range rustModule().FindAllStringSubmatch(string(file.text), -1) {
		if match[2] != "" {
			paths = append(paths, resolve(filepath.Dir(file.path), match[2]))
			continue
		}
		for _, dir := range []string{filepath.Dir(file.path), strings.TrimSuffix(file.path, ".rs")} {
			paths = append(paths, filepath.Join(dir, match[1]+".rs"), filepath.Join(dir, match[1], "mod.rs"))
		}
	}
	return paths
}
