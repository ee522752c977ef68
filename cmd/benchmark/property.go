package main

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

const (
	propertyTime = time.Second
	gopterCases  = 100_000
)

var (
	ourInts   = gen.SliceOf[int](gen.Int(-1000, 1000), 20, 20)
	stockInts = stock.SliceOfN(20, stock.IntRange(-1000, 1000))
)

func sumForwards(numbers []int) (sum int) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}

func sumBackwards(numbers []int) (sum int) {
	for _, n := range slices.Backward(numbers) {
		sum += n
	}
	return sum
}

func againstGopter(ints gopter.Gen) func(*bench) (result, error) {
	return func(b *bench) (result, error) {
		return compare(b.rounds+2, perSecond, gopterRate, b.propertyRate(ints, 1))
	}
}

func twoWorkers(b *bench) (result, error) {
	if runtime.GOMAXPROCS(0) < 2 {
		return result{}, skip("there is only one core")
	}
	return compare(b.rounds+2, perSecond, b.propertyRate(ourInts, 1), b.propertyRate(ourInts, 2))
}

func gopterRate() (float64, error) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = gopterCases
	property := prop.ForAll(func(numbers []int) bool { return sumForwards(numbers) == sumBackwards(numbers) }, stockInts)
	runtime.GC()
	start := time.Now()
	outcome := property.Check(parameters)
	if !outcome.Passed() {
		return 0, errors.New("gopter's property did not pass")
	}
	return float64(outcome.Succeeded) / time.Since(start).Seconds(), nil
}

func (b *bench) propertyRate(ints gopter.Gen, workers int) probe {
	solver := func(sum func([]int) int) harness.Solver[[]int, int] {
		return harness.Solver[[]int, int]{Solve: func(_ context.Context, numbers []int) (int, error) { return sum(numbers), nil }}
	}
	c := harness.Campaign[[]int, int]{Gen: ints, Reference: solver(sumForwards), Candidates: []harness.Solver[[]int, int]{solver(sumBackwards)}}
	return func() (float64, error) {
		runtime.GC()
		start := time.Now()
		outcome, err := c.Run(b.ctx, harness.Options{Seed: 1, Duration: propertyTime, Jobs: workers})
		if len(outcome.Failures) > 0 {
			err = errors.New("the property did not pass")
		}
		return float64(outcome.Cases) / time.Since(start).Seconds(), err
	}
}
