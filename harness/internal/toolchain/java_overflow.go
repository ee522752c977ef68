package toolchain

import (
	"context"
	"embed"
	"path/filepath"
	"slices"
)

// Java has no option that checks for overflow, so a tool writes the checks into copies of the sources.
//
//go:embed overflow/*.java
var overflowSources embed.FS

// overflowTool returns the folder of the tool's classes, or "" if the build is to have no checks.
func (j *job) overflowTool(ctx context.Context) (string, error) {
	if !j.OnlyForChecks {
		return "", nil
	}
	return j.javaTool(ctx, overflowSources)
}

// addOverflowChecks rewrites the copies below root. Each is followed in copies by the path of its original.
func (j *job) addOverflowChecks(ctx context.Context, out folder, java, tool, root string, options, copies []string) error {
	check, err := overflowSources.ReadFile("overflow/CheckedInt.java")
	if err != nil {
		return err
	}
	if err := writeFile(filepath.Join(root, "duipai", "CheckedInt.java"), check); err != nil {
		return err
	}
	command := slices.Concat([]string{java}, shortRunOptions, []string{"-cp", tool, "duipai.AddChecks", "-proc:none"})
	return j.compile(ctx, out, launch{args: slices.Concat(command, options, []string{"--"}, copies), env: javaEnv(), copies: copies})
}
