package gen

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/choice"
)

// maxDepth bounds nested generators; a case that goes deeper is discarded.
const maxDepth = 2000

// Custom makes a generator from a function of typed draws.
func Custom[T any](draw func(*Source) T) gopter.Gen {
	c := &custom{
		typed:      gopter.GenResult{Result: draw},
		boxed:      func(s *Source) any { return draw(s) },
		resultType: reflect.TypeFor[T](),
	}
	return c.generate
}

type custom struct {
	typed      gopter.GenResult // holds the func(*Source) T
	boxed      func(*Source) any
	resultType reflect.Type
}

// customCode is the code pointer that every generator made by Custom shares.
var customCode = reflect.ValueOf(new(custom).generate).Pointer()

// unwrap returns the function behind a generator made by Custom, or nil. Calling
// it directly spares the two allocations of a gopter.GenResult.
func unwrap[T any](g gopter.Gen) func(*Source) T {
	if reflect.ValueOf(g).Pointer() != customCode {
		return nil
	}
	draw, _ := g(nil).Result.(func(*Source) T)
	return draw
}

func (c *custom) generate(params *gopter.GenParameters) *gopter.GenResult {
	switch params {
	case nil: // from unwrap
		return &c.typed
	case gopter.MinGenParams: // Map and SuchThat, while being built, want only the type
		return gopter.NewEmptyResult(c.resultType)
	}
	found, ok := sources.Load(params.Rng)
	if !ok {
		return c.generateAlone(params)
	}
	s := found.(*Source)
	s.enter()
	value := c.boxed(s)
	s.leave()
	return c.result(value)
}

// generateAlone serves runners other than Drawer, such as prop.ForAll.
func (c *custom) generateAlone(params *gopter.GenParameters) (result *gopter.GenResult) {
	s := &Source{params: *params}
	index := uint64(max(params.MaxSize, 0)) * rampCases / stockSize
	s.start(context.Background(), Case{Seed: params.Rng.Uint64(), Index: index}, nil)
	defer func() {
		if cause := recover(); cause != nil {
			if err := panicError(cause); !errors.Is(err, ErrDiscard) {
				panic(err)
			}
			result = gopter.NewEmptyResult(c.resultType)
		}
	}()
	return c.result(c.boxed(s))
}

func (c *custom) result(value any) *gopter.GenResult {
	result := &gopter.GenResult{Shrinker: gopter.NoShrinker, ResultType: c.resultType, Result: value}
	if value == nil { // without a sieve, gopter takes nil for a discard
		result.Sieve = func(any) bool { return true }
	}
	return result
}

// Draw takes a value from any generator, ours or stock, inside a [Custom].
// Recursive generators should recurse through Draw, so that the minimizer can
// replace a value by one of its parts.
func Draw[T any](s *Source, g gopter.Gen) T {
	s.enter()
	value := generate[T](s, g)
	s.leave()
	return value
}

// generate runs g in the open scope.
func generate[T any](s *Source, g gopter.Gen) T {
	if draw := unwrap[T](g); draw != nil {
		return draw(s)
	}
	result, ok := g(&s.params).Retrieve()
	if !ok {
		s.Discard()
	}
	value, ok := result.(T)
	if !ok && result != nil {
		s.Fail(fmt.Errorf("the generator makes %T, but %v is needed", result, reflect.TypeFor[T]()))
	}
	return value
}

func (s *Source) enter() {
	if s.depth++; s.depth > maxDepth {
		s.Discard()
	}
	if s.recorder != nil {
		s.recorder.Open(choice.Group)
	}
}

func (s *Source) leave() {
	s.depth--
	if s.recorder != nil {
		s.recorder.Close(choice.Group, 0, 0)
	}
}
