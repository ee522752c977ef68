package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// A dialect is what differs between C and C++.
type dialect struct {
	name      string   // for -x
	extension string   // the one that needs no -x
	standards []string // best first
	older     []string // to fall back on, newest first
	sources   []string // the extensions of files that can be linked with it
	libraries []string
}

// The 2023 standards are not the default, as they reject much older contest code.
var (
	dialectC = dialect{
		name: "c", extension: ".c", sources: []string{".c"}, libraries: []string{"-lm"},
		standards: []string{"gnu17", "gnu11", "gnu99"}, older: []string{"gnu89"},
	}
	dialectCPP = dialect{
		name: "c++", extension: ".cpp", sources: []string{".cpp", ".cc", ".cxx", ".c"},
		standards: []string{"gnu++20", "gnu++17", "gnu++14", "gnu++11"}, older: []string{"gnu++17", "gnu++14", "gnu++11", "gnu++98"},
	}
)

func planC(ctx context.Context, j *job) (recipe, error)   { return dialectC.plan(ctx, j) }
func planCPP(ctx context.Context, j *job) (recipe, error) { return dialectCPP.plan(ctx, j) }

func (d dialect) plan(ctx context.Context, j *job) (recipe, error) {
	defaults := []string{"-O2", "-DONLINE_JUDGE"}
	if j.language.Flags == nil {
		standard, err := j.remember(ctx, "standard "+d.name, func(out folder) (string, error) { return d.bestStandard(ctx, j, out) })
		if err != nil {
			return recipe{}, err
		}
		defaults = append(defaults, strings.Fields(standard)...)
	}
	traps := false
	if j.OnlyForChecks {
		var err error
		if traps, err = d.lacksSanitizers(ctx, j); err != nil {
			return recipe{}, err
		}
	}
	plan := recipe{flags: slices.Concat(linkFlags(runtime.GOOS, j.Memory, j.Sanitize && !traps), j.flags(defaults...), d.libraries), command: runBinary}
	switch {
	case traps:
		plan.flags = slices.Concat(trapFlags, plan.flags)
	case j.Sanitize:
		plan.flags = slices.Concat(sanitizeFlags, plan.flags)
		plan.key = []string{j.Dir} // reports show it
		plan.env = slices.Clone(sanitizeEnv)
	}
	plan.key = append(plan.key, j.Server, fmt.Sprint(j.Generator), windowsHeader, timebHeader, shortRandHeader, windowsLibrary)
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		if err := j.writeConverted(out); err != nil {
			return nil, err
		}
		read, err := j.compileAdapted(ctx, d, plan.flags, out)
		return append(read, j.readTrace(out)...), err
	}
	return plan, nil
}

// bestStandard returns the -std flag of the best standard that the compiler knows, if any.
func (d dialect) bestStandard(ctx context.Context, j *job, out folder) (string, error) {
	preprocess := []string{j.compiler, "-x", d.name, "-E", "-"}
	for _, standard := range d.standards {
		flag := "-std=" + standard
		_, err := j.run(ctx, out, launch{args: append(slices.Clip(preprocess), flag)})
		if _, unknown := errors.AsType[*exec.ExitError](err); !unknown {
			return flag, err
		}
	}
	_, err := j.ask(ctx, out, launch{args: preprocess})
	return "", err
}

// linkFlags set the stack's size where the linker fixes it. On Linux the runner does.
func linkFlags(system string, memory int64, sanitize bool) []string {
	switch {
	case system == "darwin":
		return []string{fmt.Sprintf("-Wl,-stack_size,%#x", linkedStack(memory))}
	case system != "windows":
		return nil
	case sanitize: // the sanitizers' libraries are DLLs
		return []string{fmt.Sprintf("-Wl,--stack,%d", linkedStack(memory))}
	}
	return []string{fmt.Sprintf("-Wl,--stack,%d", linkedStack(memory)), "-static"}
}

// linkedStack is a whole number of pages, and at most the 512 MiB that arm64 macOS allows.
func linkedStack(memory int64) int64 { return min(max(memory>>20, 8), 512) << 20 }

// arguments puts the source after any other sources, as the dependency file describes
// the last, and before the libraries, as a linker takes from them only what is missing.
func (d dialect) arguments(j *job, flags []string, out folder) []string {
	options, libraries := splitLibraries(out.expand(flags))
	input := []string{j.shortPath(j.readablePath(out))}
	if filepath.Ext(j.Source) != d.extension {
		input = []string{"-x", d.name, input[0]}
		if len(libraries) > 0 {
			input = append(input, "-x", "none")
		}
	}
	output := []string{"-MD", "-MT", "program", "-MF", dependencyFile(out), "-o", out.binary()}
	return slices.Concat([]string{j.compiler}, options, j.homeFlags(), output, input, libraries)
}

func splitLibraries(flags []string) (options, libraries []string) {
	for i, flag := range flags {
		if strings.HasPrefix(flag, "-l") || i > 0 && flags[i-1] == "-l" || slices.Contains([]string{".a", ".so"}, filepath.Ext(flag)) && flag[0] != '-' {
			libraries = append(libraries, flag)
		} else {
			options = append(options, flag)
		}
	}
	return options, libraries
}

// homeFlags search the source's folder last, so it offers <testlib.h>, yet a program named "map" hides no header.
func (j *job) homeFlags() []string {
	home := j.shortPath(filepath.Dir(j.files[0].path))
	if j.files[0].utf16 {
		return []string{"-idirafter", home, "-iquote", home}
	}
	return []string{"-idirafter", home}
}

var missingPieces = []struct {
	symptom func() *regexp.Regexp
	advice  string
}{
	{lazy.Regexp(`bits/stdc\+\+\.h(' file not found|: No such)`), "bits/stdc++.h comes with GCC: install it (brew install gcc on macOS) and set it as the compiler of cpp"},
	{lazy.Regexp(`testlib\.h(' file not found|: No such)`), "put testlib.h beside the source, or name its folder with -I"},
	{lazy.Regexp(`cannot open output file [A-Za-z]:`), "some MinGW linkers open only paths in ASCII: set DUIPAI_CACHE to such a folder"},
	{lazy.Regexp(`(cannot find|cannot open|library|library not found for) \S*(asan|ubsan)`), "this compiler has no sanitizer libraries: install them, or set another compiler"},
}

func explainC(err error) error {
	if rejected, ok := errors.AsType[*CompileError](err); ok {
		for _, piece := range missingPieces {
			if piece.symptom().MatchString(rejected.Output) {
				rejected.Output += "\n" + piece.advice
			}
		}
	}
	return err
}

var includeLine = lazy.Regexp(`(?:#[ \t]*(?:include|include_next|import|embed)|__has_include[ \t]*\()[ \t]*["<]([^">\r\n]+)[">]`)

// includes lists every place where a header may be, so that a new one that hides an
// old one changes the key. The dependency file catches what only a preprocessor sees.
func includes(j *job, file source) []string {
	dirs := []string{filepath.Dir(file.path), filepath.Dir(j.files[0].path)}
	compile, _ := splitCommand(j.language.Compile) // a bad line is reported when it is used
	for _, dir := range optionValues(slices.Concat(compile, j.flags()), "-I", "-iquote", "-isystem", "-idirafter") {
		dirs = append(dirs, resolve(j.Dir, dir))
	}
	var paths []string
	for _, match := range includeLine().FindAllSubmatch(file.text, -1) {
		for _, dir := range dirs {
			paths = append(paths, resolve(dir, string(match[1])))
		}
	}
	return paths
}

func dependencyFile(out folder) string { return filepath.Join(out.scratch(), "program.d") }

var (
	makeWord    = lazy.Regexp(`(?:\\ |[^ \t\r\n])+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// readDependencies reads the prerequisites of the first rule that a compiler wrote for make.
func readDependencies(out folder) ([]string, error) {
	data, err := os.ReadFile(dependencyFile(out))
	if err != nil {
		return nil, fmt.Errorf("the compiler did not list the files that it read; give its language a compile command: %w", err)
	}
	rule, _, _ := strings.Cut(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(string(data)), "\n")
	_, rule, _ = strings.Cut(rule, ": ")
	var paths []string
	for _, word := range makeWord().FindAllString(rule, -1) {
		paths = append(paths, makeEscapes.Replace(word))
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
