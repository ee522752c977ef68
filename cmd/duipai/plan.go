package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

type (
	campaign = harness.Campaign[string, string]
	solver   = harness.Solver[string, string]
)

// purpose is the command that a campaign is put together for.
type purpose string

const (
	toRun      purpose = "run"
	toReplay   purpose = "replay"
	toShrink   purpose = "shrink"
	toGenerate purpose = "gen"
	toValidate purpose = "validate"
)

// needs lists the flags whose files a command uses.
func (why purpose) needs() []string {
	switch why {
	case toGenerate:
		return []string{"gen", "spec", "validator"}
	case toValidate:
		return []string{"spec", "validator"}
	case toRun:
		return sourceFlags
	}
	return slices.DeleteFunc(slices.Clone(sourceFlags), func(flag string) bool { return flag == "gen" })
}

func (why purpose) judges() bool { return why != toGenerate && why != toValidate }

// plan is a campaign that is ready to start. Close it, even beside an error.
type plan struct {
	campaign
	name       string
	options    harness.Options
	comparison harness.Comparison
	remark     func(string) // tells the user how it is set up
	workspace  *program.Workspace
	generator  *program.Program
}

func (p *plan) close() error {
	if p.workspace == nil {
		return nil
	}
	return p.workspace.Close()
}

// prepare builds what a target's campaign needs, and puts it together.
func (s *settings) prepare(ctx context.Context, p *plan, t target, why purpose) error {
	p.options = s.options()
	p.options.Corpus = filepath.Join(s.path("corpus", s.corpus), p.name)
	if t.problem != nil {
		p.campaign = t.problem.Campaign()
	} else if err := s.checkOwnProblem(why); err != nil {
		return err
	}
	if err := s.useSpec(p); err != nil {
		return err
	}
	programs, err := s.build(ctx, p, why.needs())
	if err != nil {
		return err
	}
	s.useInputPrograms(p, programs)
	if !why.judges() {
		return nil
	}
	return s.useSolvers(p, t, programs, why)
}

func (s *settings) nameOf(t target) string {
	switch {
	case t.problem != nil:
		return cmp.Or(s.name, t.problem.Name)
	case len(s.candidates) > 0:
		return cmp.Or(s.name, s.campaignName())
	}
	return cmp.Or(s.name, "duipai")
}

// checkOwnProblem says what is missing, before anything is built.
func (s *settings) checkOwnProblem(why purpose) error {
	validated := s.value("spec") != "" || s.value("validator") != ""
	switch {
	case why.judges() && len(s.candidates) == 0:
		return errors.New("there is no solution to test: pass -c FILE, name a built-in problem (duipai list), or start with duipai init")
	case s.solver != "":
		return errors.New("--solver is for built-in problems; your own program goes after -c or -r")
	case (why == toRun || why == toGenerate) && s.value("gen") == "" && s.value("spec") == "":
		return errors.New("there is nothing to draw inputs from: pass -g with a generator, or --spec with a description of the input")
	case why == toShrink && !validated:
		return errors.New("nothing can tell whether a smaller input is still valid: pass --spec or --validator")
	case why == toValidate && !validated:
		return errors.New("there is nothing to validate with: pass --spec or --validator, or name a built-in problem")
	}
	return nil
}
