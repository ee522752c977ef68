package fileio

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"
)

// A Job is a call that can be learnt from.
type Job struct {
	Folder      *Folder
	Stdin       *os.File
	Input       string
	Interactive bool // then it can be run only once, and has no input
	// Run resets the folder, and makes the call in an ordinary process by the plan.
	// It starts the process on the calling goroutine. A limit of 0 is the call's own.
	Run func(plan *Plan, limit time.Duration) (Result, error)
}

// Result is what learning needs to know of a run.
type Result struct {
	Succeeded bool
	Silent    bool // it has no output
}

// A trial is one watched run.
type trial struct {
	*supplier
	Result
	runErr    error
	readStdin bool
	took      time.Duration
}

// Learn runs a job, perhaps several times, and brings the plan up to date.
// The last run goes by that plan, so its result stands.
func (f *Files) Learn(job Job) error {
	before := f.Plan()
	l := &learner{Files: f, job: job}
	t := l.settle(before)
	if t.err == nil && t.findsInput() {
		t = l.findInput(t, before)
	}
	switch {
	case t.err != nil:
		return t.err
	case t.Succeeded && t.Silent && len(t.wroteOutside) > 0 && !job.Interactive:
		return errShared(t.wroteOutside[0], "output")
	}
	t.plan.opensInput = len(t.readAs(input)) > 0
	// Without an input, the position of standard input does not show whether it was read.
	if t.runErr == nil && (f.watches || job.Input != "" || !t.findsInput()) {
		f.adopt(before, t.plan)
	}
	if job.Interactive || maps.Equal(l.last.files, t.plan.files) {
		return t.runErr
	}
	_, err := job.Run(t.plan, 0)
	return err
}

type learner struct {
	*Files
	job  Job
	last *Plan // of the latest run
}

func (l *learner) try(plan *Plan, withhold bool, limit time.Duration) trial {
	t := trial{supplier: &supplier{Job: l.job, plan: plan.clone(), withhold: withhold}}
	began := time.Now()
	if l.watches {
		l.last = plan
		if err := watch(func() { t.Result, t.runErr = l.job.Run(plan, limit) }, t.handle); err != nil {
			t.err = fmt.Errorf("watching which files it opens: %w", err)
		}
	} else {
		l.spelled.suggest(t.supplier)
		l.last = t.plan.clone()
		t.Result, t.runErr = l.job.Run(l.last, limit)
	}
	t.took = time.Since(began)
	t.readStdin = l.readStdin(l.job.Stdin) && !onlyPaused(l.job.Stdin, len(l.job.Input))
	return t
}

// settle repeats a run that needed new files, as they were supplied too late to be accounted for.
func (l *learner) settle(plan *Plan) trial {
	t := l.try(plan, false, 0)
	if t.err == nil && !l.job.Interactive && !maps.Equal(t.plan.files, l.last.files) {
		t = l.try(t.plan, false, 0)
	}
	return t
}

// findInput tests the first guesses against one rule: the input is read, and from one place.
func (l *learner) findInput(t trial, before *Plan) trial {
	inputs, tables := t.readAs(input), t.readAs(data)
	guessed := filter(inputs, func(name string) bool { return before.files[name].use != input })
	surelyInput := slices.ContainsFunc(inputs, namedAsInput)
	switch {
	case t.readStdin:
		return l.withhold(t, filter(guessed, func(name string) bool { return !namedAsInput(name) }))
	case surelyInput:
		return l.withhold(t, guessed)
	case len(t.readOutside) > 0:
		t.err = errShared(t.readOutside[0], "input")
	case len(inputs) > 0 && len(tables) > 0:
		t.err = errWhichInput(slices.Concat(inputs, tables))
	case len(inputs) > 0:
		return l.withhold(t, guessed)
	case len(tables) > 0: // one of them is an old input
		if samples := filter(tables, namedAsSample); len(samples) == 1 {
			tables = samples
		}
		if len(tables) == 1 {
			return l.settle(t.plan.with(tables, input))
		}
		t.err = errWhichInput(tables)
	default: // it may have given up because a file did not exist
		if wanted := filter(t.asked, mayBeInput); len(wanted) > 0 {
			return l.settle(t.plan.with(wanted, input))
		}
	}
	return t
}

func mayBeInput(name string) bool { return namedAsText(name) && !namedAsOutput(name) }

// withhold leaves files out if the program then reads standard input. That is what
// it does on a judge, whereas with its author's files at hand it may print more.
func (l *learner) withhold(with trial, names []string) trial {
	if len(names) == 0 {
		return with
	}
	// A program that has failed to read its input may well not end.
	without := l.try(with.plan.with(names, absent), true, 2*with.took+100*time.Millisecond)
	if without.err == nil && without.runErr == nil && without.Succeeded && without.readStdin {
		return without
	}
	return with
}

func (p *Plan) with(names []string, use use) *Plan {
	changed := p.clone()
	for _, name := range names {
		changed.files[name] = entry{use: use}
	}
	return changed
}

func errWhichInput(names []string) error {
	return fmt.Errorf("it reads %s, and not standard input; name one as its input file", strings.Join(names, " and "))
}
