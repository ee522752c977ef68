package toolchain

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
)

// planGo builds a copy in a module of its own, whatever module or workspace is around
// the source, and whatever its name would mean to the go command (a_test.go, a_arm.go).
func planGo(_ context.Context, j *job) (recipe, error) {
	plan := recipe{flags: j.flags(), command: runBinary}
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		module := filepath.Join(out.scratch(), "module")
		// The line directive makes errors and panics name the user's file.
		text := slices.Concat([]byte("//line "+j.files[0].path+":1:1\n"), j.files[0].text)
		if err := writeFile(filepath.Join(module, "main.go"), text); err != nil {
			return nil, err
		}
		// An empty GOFLAGS would let the one from "go env -w" through.
		env := []string{
			"GOFLAGS=-buildvcs=false", "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off",
			"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOTMPDIR=" + out.scratch(), "PWD=" + module,
		}
		if _, err := j.ask(ctx, out, launch{args: []string{j.compiler, "mod", "init", "program"}, env: env, dir: module}); err != nil {
			return nil, err
		}
		args := slices.Concat([]string{j.compiler, "build", "-o", out.binary()}, out.expand(plan.flags), []string{"main.go"})
		if err := j.compile(ctx, out, launch{args: args, env: env, dir: module}); err != nil {
			return nil, err
		}
		if packageName := goPackage(j.files[0].text); packageName != "main" {
			return nil, &CompileError{j.Source, "its package is " + packageName + ", and a program's must be main"}
		}
		return nil, nil
	}
	plan.key = []string{j.files[0].path}
	return plan, nil
}

func goPackage(text []byte) string {
	return firstGroup(packageClause(), withoutCommentsOrStrings(text))
}
