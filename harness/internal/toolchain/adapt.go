package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// A C or C++ program that does not build as it stands may build as its author built it:
// to an older standard, on Windows, or together with other sources. The compiler decides.

// An adaptation is a change to how a program is built.
type adaptation struct {
	flags []string
	read  []string // the user's files that it adds, which a dependency file would not list
	notes []string // each follows the program's name
}

func (a adaptation) and(b adaptation) adaptation {
	return adaptation{slices.Concat(a.flags, b.flags), slices.Concat(a.read, b.read), slices.Concat(a.notes, b.notes)}
}

// compileAdapted builds a program as it stands, or else in the first other way that works.
func (j *job) compileAdapted(ctx context.Context, d dialect, flags []string, out folder) (read []string, err error) {
	compile := func(a adaptation) ([]string, error) {
		read, err := j.compileC(ctx, d, slices.Concat(flags, a.flags), out)
		j.notes = a.notes
		return append(read, a.read...), err
	}
	var base adaptation
	if j.overflowsWithLongRand() {
		if base, err = j.windowsAdaptation(d, out, false); err != nil {
			return nil, err
		}
	}
	read, err = compile(base)
	rejection, rejected := errors.AsType[*CompileError](err)
	if !rejected {
		return read, err
	}
	adaptations, err := j.adaptations(ctx, d, flags, base, rejection, out)
	if err != nil {
		return nil, err
	}
	var more string
	for _, a := range adaptations {
		read, err = compile(a)
		again, rejected := errors.AsType[*CompileError](err)
		if !rejected {
			return read, err
		}
		if more == "" {
			more = fmt.Sprintf("\nNor does it build with %s:\n%s", a.summary(), again.Output)
		}
	}
	return nil, &CompileError{rejection.Source, rejection.Output + more}
}

// summary names the user's files and the standard that an adaptation brings.
func (a adaptation) summary() string {
	words := slices.DeleteFunc(slices.Clone(a.flags), func(flag string) bool { return !strings.HasPrefix(flag, "-std=") && !slices.Contains(a.read, flag) })
	if len(words) == 0 {
		return "stand-ins for Windows' headers"
	}
	return strings.Join(words, " ")
}

// adaptations lists the ways that are worth a whole build, once the ordinary one has failed.
func (j *job) adaptations(ctx context.Context, d dialect, flags []string, base adaptation, rejection *CompileError, out folder) ([]adaptation, error) {
	companions := j.companions(d)
	ways := j.toOlderStandards(d, base)
	if len(ways) > 2 && j.sameErrorWith(ctx, d, flags, ways[len(ways)-2], rejection, out) {
		ways = ways[len(ways)-1:] // a typo, most likely, which should not wait for the standards in between
	}
	if companions != nil { // the source itself may be sound
		ways = append([]adaptation{base}, ways...)
	}
	way, found := j.firstThatCompiles(ctx, d, flags, ways, out)
	if !found && j.windowsHeaders() != nil {
		windows, err := j.windowsAdaptation(d, out, true)
		if err != nil {
			return nil, err
		}
		way, found = j.firstThatCompiles(ctx, d, flags, append([]adaptation{windows}, j.toOlderStandards(d, windows)...), out)
	}
	if !found {
		return nil, ctx.Err()
	}
	var adaptations []adaptation
	if !slices.Equal(way.flags, base.flags) {
		adaptations = append(adaptations, way)
	}
	for _, linked := range companions {
		adaptations = append(adaptations, way.and(linked))
	}
	return adaptations, nil
}

// toOlderStandards lists them newest first. There are none if the user has chosen a standard.
func (j *job) toOlderStandards(d dialect, base adaptation) (older []adaptation) {
	if slices.ContainsFunc(j.flags(), func(flag string) bool { return hasAnyPrefix(flag, "-std=", "--std", "-ansi") }) {
		return nil
	}
	for _, standard := range d.older {
		name := strings.Replace(standard, "gnu", "C", 1)
		note := fmt.Sprintf("does not compile to a newer standard than %s, so it is built with -std=%s", name, standard)
		older = append(older, base.and(adaptation{flags: []string{"-std=" + standard}, notes: []string{note}}))
	}
	return older
}

func (j *job) checkSyntax(ctx context.Context, d dialect, flags []string, way adaptation, out folder) (string, error) {
	return j.run(ctx, out, launch{args: d.arguments(j, slices.Concat(flags, way.flags, quietFlags, []string{"-fsyntax-only"}), out)})
}

var errorLine = lazy.Regexp(`(?m)^.*:\d+: (fatal )?error: .*$`)

// sameErrorWith reports whether a rejection's first error comes up in another way of building too.
func (j *job) sameErrorWith(ctx context.Context, d dialect, flags []string, way adaptation, rejection *CompileError, out folder) bool {
	first := errorLine().FindString(rejection.Output)
	if first == "" {
		return false
	}
	output, _ := j.checkSyntax(ctx, d, flags, way, out)
	return strings.Contains(output, first)
}

// firstThatCompiles checks the source's syntax in each way, side by side.
func (j *job) firstThatCompiles(ctx context.Context, d dialect, flags []string, ways []adaptation, out folder) (adaptation, bool) {
	accepted := make([]bool, len(ways))
	var checks sync.WaitGroup
	for i, way := range ways {
		own := ctx
		later, cancelLater := context.WithCancel(ctx)
		defer cancelLater()
		checks.Go(func() {
			_, err := j.checkSyntax(own, d, flags, way, out)
			accepted[i] = err == nil
			if accepted[i] {
				cancelLater()
			}
		})
		ctx = later
	}
	checks.Wait()
	if i := slices.Index(accepted, true); i >= 0 {
		return ways[i], true
	}
	return adaptation{}, false
}

// companions lists the sets of sources that the program may have to be linked with, likeliest first.
func (j *job) companions(d dialect) (sets []adaptation) {
	for _, grader := range j.graders(d) {
		sets = append(sets, j.linking(grader))
		// The grader's own headers declare what the program must define, not what it may borrow.
		if bodies := j.bodies(d, j.includedBy(grader)); bodies != nil {
			sets = append(sets, j.linking(append(bodies, grader)...))
		}
	}
	if bodies := j.bodies(d, nil); bodies != nil {
		sets = append(sets, j.linking(bodies...))
	}
	return sets
}

func (j *job) linking(sources ...string) (a adaptation) {
	for _, path := range sources {
		a.flags = append(a.flags, j.shortPath(path))
		for _, file := range j.includedBy(path) {
			a.read = append(a.read, j.shortPath(file))
		}
	}
	a.notes = []string{"is linked with " + strings.Join(a.flags, " and ")}
	return a
}

// includedBy lists a source and the local files that it includes at any depth.
func (j *job) includedBy(path string) []string {
	other := *j
	other.Source = path
	other.files, _ = other.readSources() // a file that cannot be read is the compiler's to report
	return other.sourcePaths()
}

// graders lists the sources beside the program that are named as a contest names the one with main.
func (j *job) graders(d dialect) (paths []string) {
	const most = 4
	dir := filepath.Dir(j.files[0].path)
	entries, _ := os.ReadDir(dir) // what we cannot list, we do not link
	for _, entry := range entries {
		path, extension := filepath.Join(dir, entry.Name()), filepath.Ext(entry.Name())
		stem := strings.ToLower(strings.TrimSuffix(entry.Name(), extension))
		isGrader := strings.Contains(stem, "grader") || stem == "stub"
		if isGrader && slices.Contains(d.sources, extension) && !slices.Contains(j.sourcePaths(), path) {
			paths = append(paths, path)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return len(a) - len(b) })
	return paths[:min(len(paths), most)]
}

// bodies lists the source of the same name for each header that the program
// includes, and for each that those include in turn, unless the header is excepted.
func (j *job) bodies(d dialect, except []string) (paths []string) {
	files := j.sourcePaths()
	for i := 1; i < len(files); i++ {
		body := d.bodyOf(files[i], filepath.Dir(files[0]))
		if body == "" || slices.Contains(files, body) || slices.Contains(except, files[i]) {
			continue
		}
		paths = append(paths, body)
		for _, file := range j.includedBy(body) {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return paths
}

// bodyOf seeks a header's source beside it, in a src folder beside its own, and beside the program.
func (d dialect) bodyOf(header, home string) string {
	if !slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, filepath.Ext(header)) {
		return ""
	}
	stem := strings.TrimSuffix(filepath.Base(header), filepath.Ext(header))
	for _, dir := range []string{filepath.Dir(header), filepath.Join(header, "..", "..", "src"), home} {
		for _, extension := range d.sources {
			if path := filepath.Join(dir, stem+extension); isRegular(path) {
				return path
			}
		}
	}
	return ""
}
