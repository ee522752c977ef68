package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

// How many further cases are drawn in search of a smaller failure. A program's cost more.
const (
	specRedraws    = 2000
	programRedraws = 500
)

type validator = func(ctx context.Context, input string) (canonical, complaint string, err error)

// alsoValidate adds a check that every input must pass after the earlier ones.
func (p *plan) alsoValidate(name string, next validator) {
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

func (s *settings) useSpec(p *plan) error {
	if s.value("spec") == "" {
		return nil
	}
	path := s.path("spec", s.value("spec"))
	text, err := readText(path)
	if err != nil {
		return err
	}
	description, err := spec.Parse(path, text)
	if err != nil {
		return err
	}
	p.DrawsValid = p.Validate == nil // a built-in problem still checks what the spec draws
	p.alsoValidate("spec", description.Validate)
	p.Gen, p.Grammar, p.Redraws = description.Gen(), description, cmp.Or(p.Redraws, specRedraws)
	p.GenID = fmt.Sprintf("%016x", gen.Fingerprint(text))
	return nil
}

func (s *settings) useInputPrograms(p *plan, programs cast) {
	if validator := programs.one("validator"); validator != nil {
		p.alsoValidate("validator", validator.ProbedValidator(s.protocol.Protocol, p.Validate != nil, p.sampleInputs))
		p.DrawsValid = false
	}
	if p.generator = programs.one("gen"); p.generator != nil {
		p.Gen, p.GenID, p.DrawsValid, p.Redraws = p.generator.Generator(), p.generator.ID(), false, min(cmp.Or(p.Redraws, programRedraws), programRedraws)
		if s.given("size") || s.full {
			p.remark("--size and --full do not reach a generator program, which chooses its own sizes")
		}
	}
}

// explainLimits says why a failure that only a generator program vouches for may not be the smallest.
func (p *plan) explainLimits(f *harness.Failure[string, string]) {
	if p.generator == nil || p.Validate != nil || f.Origin == nil || f.Flaky || p.options.NoShrink {
		return
	}
	limit := "the generator's randomness could not be taken over, so trying further seeds was all that could be done"
	if p.generator.Steerable() {
		limit = "sizes that the generator fixes stay"
	}
	f.Notes = append(f.Notes, limit+"; --spec or --validator can go further")
}
