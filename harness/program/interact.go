package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/runner"
)

// rejectionTime is how long an interactor has to reject what a solver wrote before it failed.
const rejectionTime = 200 * time.Millisecond

// exitTime is how long it has once it has closed its output.
const exitTime = 2 * time.Second

// against joins the program's standard streams to an interactor's. The Job's
// expected output is the interactor's answer file, and the Outcome's output is
// what a testlib interactor writes to its output file.
func (p *Program) against(interactor *Program, protocol Protocol) harness.Solver[string, string] {
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		return interactor.inPasses(ctx, protocol, job, func(ctx context.Context, judge slot, job harness.Job[string, string]) (harness.Outcome[string], error) {
			talk := &interaction{solver: p, judge: judge, protocol: protocol}
			if job.Confirming {
				return talk.runRecorded(ctx, job)
			}
			return talk.run(ctx, job)
		})
	}
	return harness.Solver[string, string]{Name: p.source.Text, Launch: launch}
}

// transcript returns what the program writes to an interactor, in the first pass.
func (p *Program) transcript(ctx context.Context, interactor *Program, protocol Protocol, job harness.Job[string, string]) (string, error) {
	var text strings.Builder
	record := func(data []byte) {
		if int64(text.Len()) < p.pool.Limits.Output {
			text.Write(data)
		}
	}
	err := interactor.withSlot(ctx, func(ctx context.Context, judge slot) error {
		talk := &interaction{solver: p, judge: judge, protocol: protocol, onQuery: record}
		_, err := talk.run(ctx, job)
		return err
	})
	return text.String(), err
}

// In an interaction we keep the reading end of each pipe, so that neither side
// dies of writing to the other. We also keep the solver's writing end until we
// know how it ended, so that a rejection before then cannot be due to its ending.
type interaction struct {
	solver   *Program
	judge    slot
	protocol Protocol
	// onQuery and onReply, if set, see what the solver and the interactor write, before the other does.
	onQuery, onReply func([]byte)

	queries, replies pipe
}

// A side is one of the two programs, running.
type side struct {
	done chan struct{}
	stop context.CancelFunc
	end  runner.Ending
	err  error
}

func startSide(ctx context.Context, run func(context.Context, runner.Call) (runner.Ending, error), c runner.Call) *side {
	ctx, stop := context.WithCancel(ctx)
	s := &side{done: make(chan struct{}), stop: stop}
	go func() {
		defer close(s.done)
		s.end, s.err = run(ctx, c)
	}()
	return s
}

// endsSoon waits longer for a side that has closed its output. It is then most likely on its way out, and the other has failed for that reason.
func (s *side) endsSoon(outputClosed <-chan struct{}) bool {
	for timeout := time.After(rejectionTime); ; {
		select {
		case <-s.done:
			return true
		case <-outputClosed:
			timeout, outputClosed = time.After(exitTime), nil
		case <-timeout:
			return false
		}
	}
}

func (s *side) kill() { s.stop(); <-s.done }

func (t *interaction) run(ctx context.Context, job harness.Job[string, string]) (outcome harness.Outcome[string], err error) {
	judgeCall := t.judge.judgeCall(t.protocol, job.Input, job.Expected, "")
	defer t.queries.close()
	defer t.replies.close()
	if err := errors.Join(t.queries.open(t.onQuery), t.replies.open(t.onReply)); err != nil {
		return outcome, err
	}
	limit := cmp.Or(job.TimeLimit, t.solver.pool.Limits.Time)
	judgeCall.PipeIn, judgeCall.PipeOut = t.queries.r, t.replies.w
	judgeCall.TimeLimit, judgeCall.Plain = limit+t.judge.pool.Limits.Time, job.Confirming
	judgeCall.Started = func() { _ = t.replies.w.Close() } // so that the solver sees it close its output
	judgeCall.Partners = new(process.Partners)
	judge := startSide(ctx, t.judge.Run, judgeCall)
	defer judge.kill()
	solver := startSide(ctx, t.solver.pool.Run, runner.Call{
		Args: t.solver.command.args, TimeLimit: limit, Plain: job.Confirming, PipeIn: t.replies.r, PipeOut: t.queries.w,
		Partners: judgeCall.Partners,
	})
	defer solver.kill()

	select {
	case <-judge.done:
		outcome, err = t.afterJudge(judge, solver)
	case <-solver.done:
		outcome, err = t.afterSolver(judge, solver)
	}
	if err == nil && outcome.Verdict == "" && t.protocol == Testlib {
		outcome.Output, err = t.judge.record()
	}
	return outcome, cmp.Or(ctx.Err(), err)
}

// runRecorded gives the outcome its exchange.
func (t *interaction) runRecorded(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
	const manyMessages = 1000 // relaying these takes long enough to count
	var said exchange
	direct := *t
	t.onQuery, t.onReply = said.recorder("> "), said.recorder("< ")
	outcome, err := t.run(ctx, job)
	if (outcome.Verdict == harness.TimeLimit || err != nil) && said.messages > manyMessages {
		if err := t.judge.Reset(); err != nil {
			return outcome, err
		}
		outcome, err = direct.run(ctx, job)
	}
	outcome.Exchange = said.String()
	return outcome, err
}

// record is what a testlib interactor wrote to its output file.
func (s slot) record() (string, error) {
	return runner.ReadFile(filepath.Join(s.Home, "output"), s.pool.Limits.Output)
}

// afterJudge finishes an interaction in which the interactor ended on its own.
func (t *interaction) afterJudge(judge, solver *side) (harness.Outcome[string], error) {
	complaint, err := t.ruling(judge)
	if complaint != "" || err != nil {
		solver.kill()
		return rejected(t.solver.outcomeOf(solver.end), complaint), err
	}
	flooded := make(chan bool, 1)
	go func() {
		_, err := io.CopyN(io.Discard, t.queries.r, t.solver.pool.Limits.Output+1)
		if err == nil {
			solver.stop()
		}
		flooded <- err == nil
	}()
	<-solver.done
	_ = t.queries.w.Close()
	select {
	case over := <-flooded:
		if over {
			return harness.Outcome[string]{Verdict: harness.OutputLimit, Detail: t.solver.pool.OverOutput("standard output")}, nil
		}
	case <-time.After(rejectionTime): // a process that left its group holds the pipe
	}
	return t.solver.outcomeOf(solver.end), solver.err
}

// afterSolver finishes an interaction in which the solver ended first, or was killed at a limit.
func (t *interaction) afterSolver(judge, solver *side) (harness.Outcome[string], error) {
	outcome := t.solver.outcomeOf(solver.end)
	if solver.err != nil {
		return outcome, solver.err
	}
	repliesEnded := make(chan struct{})
	go func() {
		defer close(repliesEnded)
		_, _ = io.Copy(io.Discard, t.replies.r)
	}()

	if outcome.Verdict != "" && outcome.Verdict != harness.TimeLimit {
		if !judge.endsSoon(repliesEnded) {
			return outcome, nil
		}
		complaint, err := t.ruling(judge)
		return rejected(outcome, complaint), err
	}

	_ = t.queries.w.Close()
	<-judge.done
	complaint, err := t.ruling(judge)
	if outcome.Verdict == "" {
		if err != nil {
			err = fmt.Errorf("after %s had ended normally, %w", t.solver.source.Text, err)
		}
		return rejected(outcome, complaint), err
	}
	// An interactor that was waiting ends at the end of its input, however untidily. One that does not was stuck itself.
	if judge.err != nil || judge.end.Verdict == runner.TimeLimit {
		return outcome, err
	}
	outcome.Detail += "; if it was waiting for the interactor, check that both flush their output"
	return outcome, nil
}

func (t *interaction) ruling(judge *side) (complaint string, err error) {
	if judge.err != nil {
		return "", judge.err
	}
	return t.judge.ruling(t.protocol, judge.end)
}

func rejected(outcome harness.Outcome[string], complaint string) harness.Outcome[string] {
	if complaint != "" {
		outcome.Verdict, outcome.Detail = harness.WrongAnswer, complaint
	}
	return outcome
}
