package plan

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// How many further cases are drawn in search of a smaller failure. A program's cost more.
const (
	specRedraws    = 2000
	programRedraws = 500
)

type validator = func(ctx context.Context, input string) (canonical, complaint string, err error)

// alsoValidate adds a check that every input must pass after the earlier ones.
func (p *Plan) alsoValidate(name string, next validator) {
	first := p.Validate
	p.Validate, p.ValidBy = next, cmp.Or(p.ValidBy, name)
	if first != nil {
		p.Validate = func(ctx context.Context, input string) (string, string, error) {
			canonical, complaint, err := first(ctx, input)
			if complaint != "" || err != nil {
				return canonical, complaint, err
			}
			return next(ctx, canonical)
		}
	}
}

func (p *Plan) useSpec() error {
	if p.Project.Spec == "" {
		return nil
	}
	text, err := project.ReadSpec(p.Project.Spec)
	if err != nil {
		return err
	}
	p.Spec, err = spec.Parse(p.Project.Spec, text)
	if err != nil {
		return err
	}
	if guessed := p.Spec.GuessedLines(); len(guessed) > 0 {
		p.remark(fmt.Sprintf(`%s has guesses (line %s): check them against the statement, and remove each "# guessed"`,
			p.Project.Spec, strings.ReplaceAll(strings.Trim(fmt.Sprint(guessed), "[]"), " ", ", ")))
	}
	p.DrawsValid = p.Validate == nil // a built-in problem still checks what the spec draws
	p.alsoValidate("spec", p.Spec.Validate)
	p.Gen, p.Grammar, p.Redraws = p.Spec.Gen(), p.Spec, cmp.Or(p.Redraws, specRedraws)
	p.GenID = fmt.Sprintf("%016x", gen.Fingerprint(text))
	return nil
}

func (p *Plan) useSamples() error {
	for _, sample := range p.Project.Samples {
		input, answer, err := sample.Read()
		if err != nil {
			return err
		}
		// An editor saves a blank answer for a test that has none.
		p.Samples = append(p.Samples, harness.Sample[string, string]{Name: sample.Name, Input: input, Answer: answer, Answered: strings.TrimSpace(answer) != ""})
	}
	return nil
}

func (p *Plan) useInputPrograms() {
	for _, validator := range p.programs[program.Validator] {
		p.alsoValidate("validator", validator.ProbedValidator(p.Project.Protocol, p.Validate != nil, p.drawSome))
		p.DrawsValid = false
	}
	generators := p.programs[program.Generator]
	if len(generators) == 0 {
		return
	}
	p.Gen, p.GenID, p.DrawsValid = program.AnyGenerator(generators...), "", false
	p.Redraws = min(cmp.Or(p.Redraws, programRedraws), programRedraws)
	for _, generator := range generators {
		p.GenID += generator.ID()
	}
	if p.Project.Options.MaxSize > 0 || p.Project.Options.Full {
		p.remark("--size and --full do not reach a generator program, which chooses its own sizes")
	}
}

// drawSome draws a few inputs of different sizes, if there is a generator.
func (p *Plan) drawSome(ctx context.Context) (inputs []string) {
	if p.Gen == nil {
		return nil
	}
	drawer := gen.NewDrawer[string](p.Gen)
	defer drawer.Close()
	for _, index := range []uint64{10, 30, 100, 300, 1000} {
		input, err := drawer.Draw(ctx, gen.Case{Seed: p.Project.Options.Seed, Index: index, MaxSize: p.Project.Options.MaxSize})
		if err == nil { // the campaign itself reports a generator that fails
			inputs = append(inputs, input)
		}
	}
	return inputs
}
