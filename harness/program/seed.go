package program

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/takeover"
)

const seedMark = "{seed}"

// longestRefusal bounds a usage message, in bytes. A run that succeeds and prints more has accepted its arguments.
const longestRefusal = 1000

// probeSeeds are as large as most seeds, so a generator that takes one for a size fails on them too.
var probeSeeds = [2]uint64{1_234_567_891, 2_087_654_321}

// seedUse is what is known of whether a generator accepts a seed after its arguments.
type seedUse struct {
	probing sync.Mutex
	mu      sync.RWMutex
	known   bool
	refused bool
}

func (u *seedUse) get() (known, refused bool) {
	u.mu.RLock()
	defer u.mu.RUnlock()
	return u.known, u.refused
}

func (p *Program) placesSeed() bool {
	return strings.Contains(strings.Join(p.command.args, " "), seedMark)
}

// seeded returns the program's arguments for one seed.
func (p *Program) seeded(seed uint64) []string {
	number, args := strconv.FormatUint(seed, 10), slices.Clone(p.command.args)
	if !p.placesSeed() {
		return append(args, number)
	}
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, seedMark, number)
	}
	return args
}

// seedHint is for generators that take the seed for a size, or reject it.
func (p *Program) seedHint(seed uint64) string {
	if _, refused := p.steering.seed.get(); refused || p.placesSeed() {
		return ""
	}
	return "; its last argument was the seed, " + strconv.FormatUint(seed, 10) + " (" + seedMark + " in its command puts that elsewhere)"
}

// runSeeded runs a generator with the seed among its arguments, unless it refuses that
// and gets its randomness from the takeover anyway.
func (s slot) runSeeded(ctx context.Context, c runner.Call, seed uint64) (runner.Ending, error) {
	known, refused := s.steering.seed.get()
	c.Args = s.seeded(seed)
	if refused {
		c.Args = s.command.args
	}
	end, err := s.Run(ctx, c)
	mayRefuse := end.Verdict != "" || len(end.Output) <= longestRefusal
	if err != nil || known || !mayRefuse || !s.steering.built || s.placesSeed() {
		return end, err
	}
	refused, err = s.refusesSeed(ctx)
	if err != nil || !refused {
		return end, err
	}
	if err := s.Reset(); err != nil {
		return end, err
	}
	c.Args = s.command.args
	return s.Run(ctx, c)
}

// refusesSeed probes once. The probes are fixed, so the answer does not depend on which case asks first.
func (p *Program) refusesSeed(ctx context.Context) (bool, error) {
	use := &p.steering.seed
	use.probing.Lock()
	defer use.probing.Unlock()
	if known, refused := use.get(); known {
		return refused, nil
	}
	refused, err := p.probeSeed(ctx)
	if err != nil {
		return false, err
	}
	use.mu.Lock()
	defer use.mu.Unlock()
	use.known, use.refused = true, refused
	return refused, nil
}

// probeSeed reports whether the seed alone makes the generator fail, or print one fixed text such as its usage.
func (p *Program) probeSeed(ctx context.Context) (refused bool, err error) {
	var with, without [len(probeSeeds)]runner.Ending
	for i, seed := range probeSeeds {
		with[i], err = p.pool.Run(ctx, runner.Call{Args: p.seeded(seed), Input: takeover.Request(seed, 0, nil)})
		if err != nil {
			return false, err
		}
		if with[i].OverLimit() { // a second wait would tell no more
			with[1] = with[i]
			break
		}
	}
	fails := with[0].Verdict != "" && with[1].Verdict != ""
	fixed := with[0].Verdict == "" && with[1].Verdict == "" && with[0].Output == with[1].Output
	if !fails && !fixed {
		return false, nil
	}
	for i, seed := range probeSeeds {
		without[i], err = p.pool.Run(ctx, runner.Call{Args: p.command.args, Input: takeover.Request(seed, 0, nil)})
		if err != nil || without[i].Verdict != "" {
			return false, err
		}
	}
	return fails || without[0].Output != with[0].Output && without[0].Output != without[1].Output, nil
}
