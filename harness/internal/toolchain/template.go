package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// recipe returns the built-in recipe, with the user's command lines in place of its own.
func (j *job) recipe(ctx context.Context) (plan recipe, err error) {
	plan = recipe{flags: j.flags(), command: runBinary}
	if j.language.plan != nil && j.compiler != "" {
		if plan, err = j.language.plan(ctx, j); err != nil {
			return plan, err
		}
	}
	flags := plan.flags
	if j.language.Compile != "" {
		words, err := j.parseCommand(j.language.Compile)
		if err != nil {
			return plan, err
		}
		plan.key = slices.Concat(plan.key, words, []string{j.toolIdentity(words[0]), j.Dir, j.neighbours()})
		plan.compile = func(ctx context.Context, out folder) ([]string, error) {
			if err := j.writeConverted(out); err != nil {
				return nil, err
			}
			if err := j.compile(ctx, out, launch{args: j.fillIn(words, flags, out)}); err != nil {
				return nil, err
			}
			if j.language.Run == "" && slices.Equal(plan.command(out), runBinary(out)) && stamp(out.binary()) == "" {
				return nil, fmt.Errorf("the compile command of language %s did not write {binary}", j.language.name)
			}
			return j.filesNamedIn(words[1:]), nil
		}
	}
	if j.language.Run != "" {
		words, err := j.parseCommand(j.language.Run)
		if err != nil {
			return plan, err
		}
		plan.command = func(out folder) []string { return j.fillIn(words, flags, out) }
		if plan.compile == nil {
			plan.compile = func(_ context.Context, out folder) ([]string, error) { return nil, j.writeConverted(out) }
		}
	}
	return plan, nil
}

func runBinary(out folder) []string { return []string{out.binary()} }

// splitCommand splits before anything is filled in, so a path stays one word.
func splitCommand(line string) ([]string, error) {
	if runtime.GOOS == "windows" { // a backslash is part of a path there
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	return shellquote.Split(line)
}

// parseCommand splits a command line and makes its program's path absolute.
func (j *job) parseCommand(line string) ([]string, error) {
	words, err := splitCommand(line)
	problem := ""
	switch {
	case err != nil:
		problem = err.Error()
	case len(words) == 0 || words[0] == "{flags}":
		problem = "it names no program"
	case strings.Contains(line, "{compiler}") && j.compiler == "":
		problem = "it uses {compiler}, but no compiler is set or installed"
	case slices.ContainsFunc(words, func(w string) bool { return slices.Contains([]string{"&&", "||", "|", ";", "<", ">"}, w) }):
		problem = "no shell reads it; put the steps in a script"
	}
	if problem != "" {
		return nil, fmt.Errorf("the command %q of language %s: %s", line, j.language.name, problem)
	}
	if !strings.Contains(words[0], "{") {
		words[0], err = j.findTool(words[0])
	}
	return words, err
}

func (j *job) fillIn(words, flags []string, out folder) []string {
	flags = out.expand(flags)
	base := filepath.Base(j.Source)
	placeholders := strings.NewReplacer(
		"{source}", j.readablePath(out), "{binary}", out.binary(), "{dir}", string(out), "{support}", out.support(),
		"{name}", strings.TrimSuffix(base, filepath.Ext(base)), "{compiler}", j.compiler, "{flags}", strings.Join(flags, " "))
	var args []string
	for _, word := range words {
		if word == "{flags}" {
			args = append(args, flags...)
		} else {
			args = append(args, placeholders.Replace(word))
		}
	}
	return args
}

// neighbours fingerprints the files beside the source that share its extension,
// since nothing tells us which of them a user's compile command reads.
func (j *job) neighbours() string {
	dir := filepath.Dir(j.files[0].path)
	entries, _ := os.ReadDir(dir) // what we cannot list, a compiler cannot either
	var names []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == filepath.Ext(j.Source) {
			names = append(names, entry.Name())
		}
	}
	return fingerprint(dir, names)
}
