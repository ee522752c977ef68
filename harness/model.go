package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/values"
)

// Model is a data structure, and a simple model of it, of type M, that should answer every sequence of calls alike.
type Model[M any] struct {
	// New makes both. Its Reference returns an M, its Candidate returns the data structure, and its Args gets a zero M.
	New Operation[M]
	// Operations are what may be called on them.
	Operations []Operation[M]
	// Tolerance and Options are as in [Problem].
	Tolerance float64
	Options   Options

	equal func(a, b answer) (bool, error)
}

// Operation is one kind of call.
type Operation[M any] struct {
	Name string
	// Reference and Candidate are functions, such as the method expression (*Cache).Put. One takes the
	// model first and the other the data structure; the other arguments and the results have the same types.
	// Where the last result is an error, any two errors agree.
	Reference, Candidate any
	// Args draws the arguments, given the model's state so far, which it must not change. It is needed if there are any.
	Args func(*gen.Source, M) []any
	// When, if set, reports whether the call is legal in a state.
	When func(M) bool
}

// CheckModel fails t if some sequence of calls tells the data structure from its model. It prints
// the shortest such sequence that it finds, and saves it to be tried first next time.
func CheckModel[M any](t T, m Model[M]) {
	t.Helper()
	if err := m.check(); err != nil {
		t.Errorf("harness.Model: %v", err)
		return
	}
	const mutations = 40
	m.equal = values.Comparer[answer](m.Tolerance)
	c := Campaign[calls, answers]{
		Gen:        gen.Custom(m.draw),
		Reference:  Solver[calls, answers]{Name: "reference", Solve: m.runModel},
		Candidates: []Solver[calls, answers]{{Name: "candidate", Solve: m.runCandidate}},
		Judge:      m.judge,
		mutations:  mutations,
	}
	c.Check(t, m.Options)
}

// check finds the mistakes that the compiler cannot, and gives New its name.
func (m *Model[M]) check() error {
	m.New.Name = cmp.Or(m.New.Name, "New")
	all := append([]Operation[M]{m.New}, m.Operations...)
	for i, o := range all {
		reference, candidate := reflect.ValueOf(o.Reference), reflect.ValueOf(o.Candidate)
		named := func(other Operation[M]) bool { return other.Name == o.Name }
		switch {
		case o.Name == "" || strings.ContainsAny(o.Name, "(\n") || slices.ContainsFunc(all[:i], named):
			return fmt.Errorf("each operation needs a plain name of its own, and %q is not one", o.Name)
		case reference.Kind() != reflect.Func || candidate.Kind() != reflect.Func || reference.IsNil() || candidate.IsNil():
			return fmt.Errorf("%s needs a function as its Reference and as its Candidate", o.Name)
		}
		if err := m.checkTypes(reference.Type(), candidate.Type(), i == 0, o.Args != nil); err != nil {
			return fmt.Errorf("%s %w, but they are %v and %v", o.Name, err, reference.Type(), candidate.Type())
		}
	}
	if len(m.Operations) == 0 {
		return errors.New("there are no Operations")
	}
	return nil
}

func (m *Model[M]) checkTypes(reference, candidate reflect.Type, isNew, hasArgs bool) error {
	model, receivers := reflect.TypeFor[M](), 1
	if isNew {
		receivers = 0
	}
	switch {
	case isNew && (reference.NumOut() != 1 || candidate.NumOut() != 1 || !reference.Out(0).AssignableTo(model)):
		return fmt.Errorf("needs functions that return a %v and the data structure", model)
	case !isNew && (!takesFirst(reference, model) || !takesFirst(candidate, reflect.TypeOf(m.New.Candidate).Out(0))):
		return errors.New("needs functions that take what New returns as their first argument")
	case !slices.Equal(slices.Collect(reference.Ins())[receivers:], slices.Collect(candidate.Ins())[receivers:]):
		return errors.New("needs functions with the same arguments")
	case !isNew && !slices.Equal(slices.Collect(reference.Outs()), slices.Collect(candidate.Outs())):
		return errors.New("needs functions with the same results")
	case !hasArgs && reference.NumIn() > receivers:
		return errors.New("needs Args or functions that take none")
	}
	return nil
}

func takesFirst(f, t reflect.Type) bool { return f.NumIn() > 0 && t.AssignableTo(f.In(0)) }

// draw runs the model as it goes, so that each call can depend on the state.
func (m *Model[M]) draw(s *gen.Source) calls {
	const mostCalls = 100
	var sequence calls
	var state []reflect.Value // the model, once it is made
	broken := false
	add := func(o Operation[M]) {
		var model M
		if state != nil {
			model, _ = state[0].Interface().(M)
		}
		if broken || state != nil && o.When != nil && !o.When(model) {
			return
		}
		var args []any
		if o.Args != nil {
			args = o.Args(s, model)
		}
		c, err := newCall(o.Name, args, parameters(o.Reference, len(state)))
		if err != nil {
			s.Fail(err)
		}
		sequence = append(sequence, c)
		// A model that panics ends the sequence, and is then reported as any reference is.
		defer func() { broken = recover() != nil }()
		results, _ := c.apply(o.Reference, state)
		if state == nil {
			state = results
		}
	}
	add(m.New)
	weights := m.weights(s.Case())
	gen.List(s, 1, mostCalls, func(int) bool {
		add(m.Operations[s.Weighted(weights...)])
		return true
	})
	return sequence
}

// weights favour other operations in each case, so that some cases fill a structure and some drain it.
func (m *Model[M]) weights(c gen.Case) []int {
	random := rand.New(rand.NewPCG(c.Seed, c.Index))
	weights := make([]int, len(m.Operations))
	for i := range weights {
		weights[i] = []int{1, 3, 3, 9}[random.IntN(4)]
	}
	return weights
}

func (m *Model[M]) runModel(_ context.Context, sequence calls) (all answers, err error) {
	err = m.run(sequence, true, &all)
	return all, err
}

// runCandidate lets a panic through only if every answer before it was right, so that the first fault is the one reported.
func (m *Model[M]) runCandidate(ctx context.Context, sequence calls) (all answers, err error) {
	defer func() {
		if len(all) == len(sequence) || err != nil {
			return
		}
		expected, _ := m.runModel(ctx, sequence) // it has answered this sequence before
		if complaint, _ := m.judge(ctx, sequence, expected, all); complaint != "" {
			_ = recover()
		}
	}()
	err = m.run(sequence, false, &all)
	return all, err
}

// run makes the calls on one side. The model declines a saved sequence that is no longer legal.
func (m *Model[M]) run(sequence calls, onModel bool, all *answers) error {
	var state []reflect.Value
	for i, c := range sequence {
		o := m.New
		if at := slices.IndexFunc(m.Operations, func(o Operation[M]) bool { return o.Name == c.name() }); at >= 0 && i > 0 {
			o = m.Operations[at]
		}
		misplaced := o.Name != c.name() || o.Name == m.New.Name && i > 0
		if misplaced || onModel && i > 0 && o.When != nil && !o.When(state[0].Interface().(M)) {
			return fmt.Errorf("%w: %s is not a legal call", ErrDecline, c.Text)
		}
		f := o.Candidate
		if onModel {
			f = o.Reference
		}
		results, err := c.apply(f, state)
		if err != nil {
			return fmt.Errorf("%w: %s: %w", ErrDecline, c.Text, err)
		}
		if i == 0 {
			state, results = results, nil
		}
		*all = append(*all, answerOf(results))
	}
	return nil
}

func (m *Model[M]) judge(_ context.Context, sequence calls, expected, got answers) (string, error) {
	for i := range min(len(expected), len(got)) {
		same, err := m.equal(expected[i], got[i])
		if err != nil {
			return "", err
		}
		if !same {
			return fmt.Sprintf("call %d, %v, returned %v; the model returned %v", i+1, sequence[i], got[i], expected[i]), nil
		}
	}
	return "", nil
}
