package harness

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"sync/atomic"
)

// OrError is the output of a function that returns a value or an error. Any two errors agree.
type OrError[T any] struct {
	Value T // zero beside an error
	Err   Refusal
}

// Refusal is the text of an error, and is empty if there was none.
type Refusal string

// Equal reports whether both are errors or neither is.
func (r Refusal) Equal(other Refusal) bool { return (r == "") == (other == "") }

func refusalOf(err error) Refusal {
	if err == nil {
		return ""
	}
	return Refusal(cmp.Or(err.Error(), "an error"))
}

// WithError makes a solver of a function that may refuse its input.
func WithError[I, T any](f func(I) (T, error)) func(I) OrError[T] {
	return func(input I) OrError[T] {
		value, err := f(input)
		if err != nil {
			return OrError[T]{Err: refusalOf(err)}
		}
		return OrError[T]{Value: value}
	}
}

func (o OrError[T]) refused() bool { return o.Err != "" }

type refuser interface{ refused() bool }

// requireAnAnswer refuses a pass in which the reference refused every input.
func (c *Campaign[I, O]) requireAnAnswer() {
	if _, mayRefuse := any(*new(O)).(refuser); !mayRefuse || reflect.TypeFor[O]().Kind() != reflect.Struct {
		return
	}
	var answered atomic.Bool
	solve := c.Reference.Solve
	c.Reference.Solve = func(ctx context.Context, input I) (O, error) {
		output, err := solve(ctx, input)
		if !answered.Load() && !any(output).(refuser).refused() {
			answered.Store(true)
		}
		return output, err
	}
	c.CheckPass = func(context.Context) error {
		if !answered.Load() {
			return errors.New("the reference returned an error for every input, so no answers were compared; give a Gen that makes legal ones too")
		}
		return nil
	}
}
