package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// planJava compiles copies, each named and placed as javac wants it.
func planJava(ctx context.Context, j *job) (recipe, error) {
	java, err := exec.LookPath(filepath.Join(filepath.Dir(realPath(j.compiler)), "java"))
	if err != nil { // a wrapper stands in for javac
		if java, err = j.findTool("java"); err != nil {
			return recipe{}, err
		}
	}
	main := outlineJava(j.files[0])
	plan := recipe{flags: j.flags(), env: javaEnv()}
	overflowTool, err := j.overflowTool(ctx)
	if err != nil {
		return recipe{}, err
	}
	plan.key = []string{overflowTool}
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		root := filepath.Join(out.scratch(), "src")
		var copies []string
		// The source comes last, so no sibling takes its place.
		for _, file := range slices.Backward(j.files) {
			path := filepath.Join(root, outlineJava(file).path())
			if err := writeFile(path, withValidComments(file.text)); err != nil {
				return nil, err
			}
			copies = append([]string{path, j.shortPath(file.path)}, copies...)
		}
		options := append([]string{"-d", string(out), "-sourcepath", root, "-cp", j.classPath(out, plan.flags)}, out.expand(plan.flags)...)
		if j.OnlyForChecks {
			if err := j.addOverflowChecks(ctx, out, java, overflowTool, root, options, copies); err != nil {
				return nil, err
			}
		}
		args := slices.Concat(javacCommand(j.compiler), options, copies[:1])
		if err := j.compile(ctx, out, launch{args: args, env: plan.env, copies: copies}); err != nil {
			return nil, err
		}
		if main.mainClass == "" {
			return nil, &CompileError{j.Source, "no class in it has a main method"}
		}
		return filepath.SplitList(j.classPath(out, plan.flags))[1:], nil
	}
	plan.command = func(out folder) []string {
		args := append(j.javaCommand(java), sharedJavaOptions(plan.flags)...)
		return append(args, "-cp", j.classPath(out, plan.flags), main.qualified(cmp.Or(main.mainClass, "Main")))
	}
	return plan, nil
}

func javaEnv() []string {
	if runtime.GOOS == "linux" { // in the C locale the JVM cannot open a path that is not ASCII
		return []string{"LC_ALL=C.UTF-8"}
	}
	return nil
}

func (j *job) javaCommand(java string) []string {
	args := append([]string{java}, javaOptions(j.Memory)...)
	if j.Sanitize {
		args = append(args, "-ea")
	}
	return args
}

// sharedJavaOptions returns those of the compiler's flags without which the JVM would refuse the classes.
func sharedJavaOptions(flags []string) []string {
	var options []string
	for i, flag := range flags {
		name, _, hasValue := strings.Cut(flag, "=")
		takesValue := name == "--add-modules" || name == "--add-exports"
		switch {
		case flag == "--enable-preview", takesValue && hasValue:
			options = append(options, flag)
		case takesValue && i+1 < len(flags):
			options = append(options, flag+"="+flags[i+1])
		}
	}
	return options
}

// shortRunOptions suit a JVM that compiles one program and ends.
var shortRunOptions = []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"}

func javacCommand(javac string) []string {
	command := []string{javac}
	for _, option := range shortRunOptions {
		command = append(command, "-J"+option)
	}
	return append(command, "-encoding", "UTF-8", "-proc:none")
}

// classPath is the build folder, then the libraries that the compiler's flags name.
func (j *job) classPath(out folder, flags []string) string {
	paths := []string{string(out)}
	flags = out.expand(flags)
	for i := 1; i < len(flags); i++ {
		if slices.Contains([]string{"-cp", "-classpath", "--class-path"}, flags[i-1]) {
			for _, path := range filepath.SplitList(flags[i]) {
				paths = append(paths, resolve(j.Dir, path))
			}
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator))
}

func javaOptions(memory int64) []string {
	heap := heapMiB(memory)
	return []string{
		// The launcher gives the main thread this stack too. HotSpot allows at most 1 GiB.
		fmt.Sprintf("-Xss%dm", min(max(memory>>21, 1), 1024)),
		fmt.Sprintf("-Xmx%dm", heap),
		// One array must fit in the old generation, which by default is two thirds of the heap.
		fmt.Sprintf("-XX:MaxNewSize=%dm", heap/8),
		"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr",
		"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
		"-Duser.language=en", "-Duser.country=US", // or printf("%f") may print a comma
		"-DONLINE_JUDGE=true",
	}
}
