package pkgplan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/harness/program"
)

// supportTime is what the Kattis format gives a build script or a validator.
const supportTime = 60 * time.Second

var errNoPython2 = errors.New("it is in Python 2, which is not installed")

func (p *Plan) build(ctx context.Context, each problempkg.Program, role program.Role) (*program.Program, error) {
	source, err := p.sourceOf(ctx, each, role)
	if err != nil {
		return nil, err
	}
	return p.buildSource(ctx, source)
}

func (p *Plan) buildSource(ctx context.Context, source program.Source) (*program.Program, error) {
	built, err := p.workspace.Build(ctx, source)
	if err != nil {
		return nil, err
	}
	return built[0], nil
}

func (p *Plan) sourceOf(ctx context.Context, each problempkg.Program, role program.Role) (program.Source, error) {
	languages := p.project.Workspace.Languages
	files, err := p.pkg.Source(each, p.scratch, program.Extensions(languages))
	if err != nil {
		return program.Source{}, err
	}
	source := program.Source{Dir: files.Dir, Role: role, InputFile: "-", OutputFile: "-"}
	if role == program.Candidate {
		source.InputFile, source.OutputFile = cmp.Or(p.pkg.InputFile, "-"), cmp.Or(p.pkg.OutputFile, "-")
	}
	for _, other := range files.Others {
		source.Flags = append(source.Flags, filepath.Join(files.Dir, other))
	}
	words := []string{files.Main}
	switch files.Language {
	case "script":
		words[0], err = filepath.Join(files.Dir, files.Main), p.runBuildScript(ctx, files)
	case "python2":
		words = []string{"python2", files.Main}
		if exec.CommandContext(ctx, "python2", "-c", "").Run() != nil { // a version manager's shim may lead nowhere
			err = errNoPython2
		}
	case "python3", "cpython":
		source.Language = "python"
		// Kattis judges with PyPy, so time limits are set for it.
		_, configured := languages["python"]
		if _, missing := exec.LookPath("pypy3"); missing == nil && !configured && role == program.Candidate && files.Language == "python3" {
			source.Language = "pypy"
		}
	}
	source.Text = commandLine(append(words, each.Args...))
	return source, err
}

// commandLine quotes words in the way that a program's Text is split.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsAny(word, " \t'\"|<>&;") {
			quoted[i] = `"` + strings.ReplaceAll(word, `"`, `"'"'"`) + `"`
		}
	}
	return strings.Join(quoted, " ")
}

func (p *Plan) runBuildScript(ctx context.Context, files problempkg.Source) error {
	if files.Build == "" {
		return nil
	}
	text := commandLine([]string{"sh", "-c", `cd "$0" && exec "$0/$1"`, files.Dir, files.Build})
	if _, err := p.runOnce(ctx, program.Source{Text: text, InputFile: "-", OutputFile: "-"}); err != nil {
		return fmt.Errorf("its build script failed: %w", err)
	}
	return nil
}

// runOnce returns what a program prints, when it gets no input and no seed.
func (p *Plan) runOnce(ctx context.Context, source program.Source) (string, error) {
	source.Role = program.Reference
	built, err := p.buildSource(ctx, source)
	if err != nil {
		return "", err
	}
	run, err := built.Solver().Launch(ctx, job{TimeLimit: supportTime, Confirming: true})
	if err == nil && run.Verdict != "" {
		err = errors.New(strings.TrimSpace(run.Detail + "\n" + run.Stderr))
	}
	return run.Output, err
}

// buildSubmissions builds them all, or beside the user's own candidates, only those that judging needs.
func (p *Plan) buildSubmissions(ctx context.Context) error {
	own := p.project.InRole(program.Candidate)
	for _, each := range p.pkg.Submissions {
		if len(own) == 0 || each.Expected.MustPass() {
			p.submissions = append(p.submissions, &submission{Submission: each, listed: len(own) == 0})
		}
	}
	_ = inParallel(p, p.submissions, func(s *submission) error {
		s.Name = strings.TrimPrefix(s.Name, "submissions/")
		s.row = Row{Name: s.Name, Expected: s.Expected.String()}
		var err error
		s.built, err = p.build(ctx, s.Program, program.Candidate)
		if err != nil {
			s.row.Status, s.row.Note = Skipped, strings.TrimSpace(err.Error())
		}
		if program.IsCompileError(err) && !p.mayBePython2(s) {
			s.row.Status = Untested
		}
		return nil
	})
	for _, each := range own {
		built, err := p.buildOwn(ctx, each.Source)
		if err != nil {
			return err
		}
		s := &submission{built: built, listed: true}
		s.Name, s.Expected = each.Text, problempkg.Accepted()
		s.row = Row{Name: s.Name, Expected: s.Expected.String()}
		p.submissions = append(p.submissions, s)
	}
	return nil
}

// mayBePython2 is for a script that is no Python 3. Older packages took Python 2 for granted.
func (p *Plan) mayBePython2(s *submission) bool {
	if filepath.Ext(s.Path) != ".py" || s.Language != "" || p.pkg.Protocol != program.Kattis {
		return false
	}
	text, _ := textfile.Read(s.Path)
	first, _, _ := strings.Cut(text, "\n")
	if strings.Contains(first, "python3") {
		return false
	}
	s.row.Note = "it is not valid Python 3, so it is taken for Python 2"
	return true
}

// buildOwn builds a candidate of the user's as the package's judge would, with the included files.
func (p *Plan) buildOwn(ctx context.Context, source program.Source) (*program.Program, error) {
	path, err := filepath.Abs(filepath.Join(source.Dir, source.Text))
	if filepath.IsAbs(source.Text) {
		path = source.Text
	}
	info, statErr := os.Stat(path)
	target, _ := filepath.EvalSymlinks(path)
	if i := slices.IndexFunc(p.pkg.Submissions, func(s problempkg.Submission) bool { return s.Path == target }); i >= 0 && target != "" {
		return p.build(ctx, p.pkg.Submissions[i].Program, program.Candidate)
	}
	isSource := slices.Contains(program.Extensions(p.project.Workspace.Languages), filepath.Ext(path))
	if err != nil || statErr != nil || !isSource && !info.IsDir() || source.Language != "" {
		return p.buildSource(ctx, source)
	}
	judged, err := p.sourceOf(ctx, problempkg.Program{Path: path, Included: p.pkg.Included}, program.Candidate)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Text, err)
	}
	judged.Flags = append(judged.Flags, source.Flags...)
	judged.InputFile, judged.OutputFile = cmp.Or(source.InputFile, p.pkg.InputFile), cmp.Or(source.OutputFile, p.pkg.OutputFile)
	return p.buildSource(ctx, judged)
}
