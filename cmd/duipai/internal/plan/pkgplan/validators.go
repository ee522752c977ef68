package pkgplan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness/program"
)

type validator = func(ctx context.Context, input string) (canonical, complaint string, err error)

// useValidators makes an input legal if every validator accepts it, with the arguments of any one official test.
func (p *Plan) useValidators(ctx context.Context) error {
	var specs []validator
	if p.project.Spec != "" {
		text, err := project.ReadSpec(p.project.Spec)
		if err != nil {
			return err
		}
		p.Spec, err = spec.Parse(p.project.Spec, text)
		if err != nil {
			return err
		}
		specs = append(specs, p.Spec.Validate)
	}
	var programs []problempkg.Program
	for _, each := range p.pkg.Validators {
		if !project.IsCTD(each.Name) {
			programs = append(programs, each)
			continue
		}
		s, err := p.translate(ctx, each)
		if err != nil {
			p.leaveOut(each, err)
			continue
		}
		specs, p.Spec = append(specs, s.Validate), cmp.Or(p.Spec, s)
	}
	groups := p.validatorsByGroup(ctx, programs)
	validate := allOf(append(specs, anyOf(groups)))
	// A validator may check only a part, but one of them has to know the format.
	if _, complaint, err := validate(ctx, "?\x01\n?\n"); complaint == "" && err == nil {
		if len(p.pkg.Validators) > 0 {
			p.remark("no validator that can be used rejects nonsense, so tests are neither edited nor minimized")
		}
		return nil
	}
	p.inputs.Validate = validate
	if p.Spec != nil {
		p.inputs.Grammar = p.Spec
	} else if len(p.tests) > 0 {
		p.inputs.Fair = p.hasNoEmptyValue()
	}
	return nil
}

// hasNoEmptyValue rules out the blank lines and stray blanks that no official test has.
// Validators often forget to refuse an empty word, which no setter means to allow.
func (p *Plan) hasNoEmptyValue() func(string) bool {
	has := func(input, gap string) bool {
		return strings.Contains("\n"+input[:min(len(input), 1)], gap) || strings.Contains(input, gap)
	}
	gaps := slices.DeleteFunc([]string{"\n\n", "  ", " \n", "\n "}, func(gap string) bool {
		return slices.ContainsFunc(p.tests, func(t *test) bool { return has(t.input, gap) })
	})
	return func(input string) bool {
		return !slices.ContainsFunc(gaps, func(gap string) bool { return has(input, gap) })
	}
}

func (p *Plan) leaveOut(each problempkg.Program, err error) {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	p.remark(fmt.Sprintf("the validator %s is not used: %s", each.Name, cause))
	p.doubt = "the validator " + each.Name + " could not be used, and may reject this input"
}

// translate turns a .ctd validator into a spec, and remarks on it if that rejects an official test.
func (p *Plan) translate(ctx context.Context, each problempkg.Program) (*spec.Spec, error) {
	text, err := textfile.Read(each.Path)
	if err != nil {
		return nil, err
	}
	text, err = spec.FromCTD(each.Name, p.pkg.Substitute(text))
	if err != nil {
		return nil, err
	}
	s, err := spec.Parse(each.Name, text)
	if err != nil {
		return nil, err
	}
	for _, t := range p.tests {
		if _, complaint, _ := s.Validate(ctx, t.input); complaint != "" {
			p.remark(fmt.Sprintf("%s, read as a spec, rejects %s: %s", each.Name, t.Name, complaint))
			break
		}
	}
	return s, nil
}

// validatorsByGroup returns one validator for each set of arguments that the tests have.
// A program that rejects the smallest test with those arguments is taken to be broken here.
func (p *Plan) validatorsByGroup(ctx context.Context, programs []problempkg.Program) (groups []validator) {
	var firsts []*test
	for _, t := range p.tests {
		sameArgs := func(other *test) bool {
			return !slices.ContainsFunc(programs, func(v problempkg.Program) bool { return !slices.Equal(t.ArgsFor(v), other.ArgsFor(v)) })
		}
		if !slices.ContainsFunc(firsts, sameArgs) {
			firsts = append(firsts, t)
		}
	}
	if firsts == nil {
		firsts = []*test{{}}
	}
	for _, t := range firsts {
		var all []validator
		for _, each := range programs {
			each.Args = t.ArgsFor(each)
			validate, err := p.buildValidator(ctx, each, t)
			if err != nil {
				p.leaveOut(each, err)
				continue
			}
			all = append(all, rejectingOnTrouble(validate))
		}
		groups = append(groups, allOf(all))
	}
	return groups
}

func (p *Plan) buildValidator(ctx context.Context, each problempkg.Program, smallest *test) (validator, error) {
	built, err := p.build(ctx, each, program.Validator)
	if err != nil {
		return nil, err
	}
	validate := built.Validator(p.pkg.Protocol)
	if smallest.Name == "" {
		return validate, nil
	}
	_, complaint, err := validate(ctx, smallest.input)
	if complaint != "" {
		err = errors.New("it rejects " + smallest.Name + ": " + complaint)
	}
	return validate, err
}

// rejectingOnTrouble takes a validator that hangs or breaks on an input as not accepting it.
// A package's validators were written for its tests, and an edited input may be beyond them.
func rejectingOnTrouble(validate validator) validator {
	// The longest wait is just under the least that a campaign allows.
	const shortest, longest, perByte = 3 * time.Second, 9 * time.Second, 10 * time.Microsecond
	return func(ctx context.Context, input string) (string, string, error) {
		brief, cancel := context.WithTimeout(ctx, min(shortest+perByte*time.Duration(len(input)), longest))
		defer cancel()
		canonical, complaint, err := validate(brief, input)
		if err != nil && ctx.Err() == nil {
			return "", "a validator broke or took too long: " + err.Error(), nil
		}
		return canonical, complaint, err
	}
}

func allOf(validators []validator) validator {
	return func(ctx context.Context, input string) (canonical, complaint string, err error) {
		canonical = input
		for _, validate := range validators {
			canonical, complaint, err = validate(ctx, canonical)
			if complaint != "" || err != nil {
				break
			}
		}
		return canonical, complaint, err
	}
}

func anyOf(validators []validator) validator {
	return func(ctx context.Context, input string) (canonical, complaint string, err error) {
		for _, validate := range validators {
			canonical, complaint, err = validate(ctx, input)
			if complaint == "" {
				break
			}
		}
		return canonical, complaint, err
	}
}
