package catalog

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// redraws lets the minimizer leave a local minimum for a smaller failure elsewhere.
const redraws = 2000

// definition ties a problem's input type to its solvers. The functions after parse may be nil.
type definition[T fmt.Stringer] struct {
	name, summary, manual string
	naive                 answerer[T]
	pruned                []technique[T] // fastest first
	gen                   func() gopter.Gen
	parse                 func(string) (T, error)
	largest               int64 // the size from which gen draws up to the limits

	promise         func(T) error // what the statement promises, where checking it takes search
	fair            func(T) bool
	beyondReference func(T) bool
	smaller         func(T) iter.Seq[T]
	// zerosAreHard turns redraws off, since they take low numbers for simple ones.
	zerosAreHard bool
}

// answerer returns the output as the contest writes it, or gaveUp.
type answerer[T any] func(T) string

const gaveUp = "\x00"

// errUndecided is wrapped by a promise that could not be checked. The input may well be legal.
var errUndecided = errors.New("it takes too much search to tell")

type technique[T any] struct {
	name   string
	answer answerer[T]
}

func (d definition[T]) problem() Problem {
	p := Problem{Name: d.name, Summary: d.summary, Manual: d.manual, naive: d.solver(Reference, d.naive), campaign: d.campaign, largest: d.largest}
	for _, t := range d.pruned {
		p.pruned = append(p.pruned, d.solver(t.name, t.answer))
	}
	return p
}

func (d definition[T]) solver(name string, answer answerer[T]) solver {
	return solver{Name: name, Solve: func(_ context.Context, text string) (string, error) {
		parsed, err := d.parse(text)
		if err != nil {
			return "", err
		}
		output := answer(parsed)
		if output == gaveUp {
			return "", fmt.Errorf("%w: it takes too much search", harness.ErrDecline)
		}
		return output, nil
	}}
}

func (d definition[T]) campaign() campaign {
	values := d.gen()
	c := campaign{
		Gen: gen.Custom(func(s *gen.Source) string { return gen.Draw[T](s, values).String() }),
		Reference: d.solver(Reference, func(parsed T) string {
			if d.beyondReference != nil && d.beyondReference(parsed) {
				return gaveUp
			}
			return d.naive(parsed)
		}),
		Candidates: d.problem().pruned,
		Validate:   d.validate, ValidBy: "problem",
		// A drawn input may miss a promise. That is no bug of the generator, so Fair weeds it out in silence.
		DrawsValid: true, Fair: d.isFair,
		ReferenceID: d.name, GenID: d.name,
	}
	if !d.zerosAreHard {
		c.Redraws = redraws
	}
	if d.smaller != nil {
		c.Smaller = d.smallerTexts
	}
	return c
}

func (d definition[T]) read(text string) (T, error) {
	parsed, err := d.parse(text)
	if err == nil && d.promise != nil {
		if err = d.promise(parsed); err != nil && !errors.Is(err, errUndecided) {
			err = fmt.Errorf("line 1, column 1: the input as a whole breaks a promise: %w", err)
		}
	}
	return parsed, err
}

func (d definition[T]) validate(_ context.Context, text string) (canonical, complaint string, _ error) {
	parsed, problem := d.read(text)
	switch {
	case problem == nil:
		return parsed.String(), "", nil
	case errors.Is(problem, errUndecided):
		return "", "", problem
	}
	return "", problem.Error(), nil
}

func (d definition[T]) isFair(text string) bool {
	parsed, err := d.read(text)
	return err == nil && (d.fair == nil || d.fair(parsed))
}

func (d definition[T]) smallerTexts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if parsed, err := d.parse(text); err == nil {
			d.smaller(parsed)(func(smaller T) bool { return yield(smaller.String()) })
		}
	}
}
