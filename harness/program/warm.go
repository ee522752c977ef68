package program

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/warm"
)

// A warmer prepares servers for a source file that has just been built. Its error says
// why there can be none, and the user is told; with neither result, nothing is said.
type warmer func(context.Context, *Program) (warm.Opener, error)

// warmerOf is the table of languages that have warm runners.
func warmerOf(language string) warmer {
	return map[string]warmer{
		"c":      warmNative,
		"cpp":    warmNative,
		"java":   warmJava,
		"pypy":   warmPython,
		"python": warmPython,
	}[language]
}

// warmth is what is known of serving a program.
type warmth struct {
	open   warm.Opener // nil if it has no server
	lost   atomic.Bool // its servers have been given up
	audits audits
}

func (p *Program) wantsServer() bool { return !p.workspace.config.Plain && p.source.Role != Interactor }

func (p *Program) warmUp(ctx context.Context) {
	prepare, own := warmerOf(p.artifact.Language), p.workspace.languages[p.artifact.Language]
	if prepare == nil || !p.wantsServer() || own.Compile != "" || own.Run != "" {
		return
	}
	var err error
	if p.warmth.open, err = prepare(ctx, p); err != nil && ctx.Err() == nil {
		p.coolDown(err)
	}
}

// coolDown makes every later run an ordinary process.
func (p *Program) coolDown(why error) {
	if !p.warmth.lost.Swap(true) {
		p.workspace.notify("%s runs as ordinary processes, which is slower: %s", p.source.Text, oneLine(why.Error()))
	}
}

// largeInput takes so long to read that a warm start gains little, and an audit costs much.
const largeInput = 8 << 20

// servable leaves out interactions, as one side of them cannot be run again.
func (p *Program) servable(c call) bool {
	return p.warmth.open != nil && !p.warmth.lost.Load() && !c.plain && c.pipeIn == nil && len(c.input) < largeInput
}

func (s *slot) startWarm(ctx context.Context, c call) (process.Child, error) {
	if s.server == nil {
		s.server = s.warmth.open(s.ordinary(call{}))
	}
	child, err := s.server.Start(ctx, c.args)
	if err != nil {
		return nil, serverError{err}
	}
	return servedChild{child}, nil
}

// A serverError voids a run, and says nothing of the program.
type serverError struct{ error }

type servedChild struct{ process.Child }

func (c servedChild) Wait() (process.Exit, error) {
	exit, err := c.Child.Wait()
	if err != nil {
		err = serverError{err}
	}
	return exit, err
}

func (s *slot) runWarm(ctx context.Context, c call) (ending, error) {
	end, err := s.runWith(ctx, c, s.startWarm)
	if err == nil && !c.edit && s.wantsAudit(end) {
		end, err = s.audit(ctx, c, end)
	}
	if _, void := errors.AsType[serverError](err); !void {
		return end, err
	}
	if s.closeServer(); ctx.Err() != nil {
		return end, err
	}
	s.coolDown(err)
	return s.rerun(ctx, c, s.startPlain)
}

// rerun makes a call again, with the slot as it was before the first time.
func (s *slot) rerun(ctx context.Context, c call, start func(context.Context, call) (process.Child, error)) (ending, error) {
	if err := s.reset(); err != nil {
		return ending{}, err
	}
	return s.runWith(ctx, c, start)
}

func (s *slot) closeServer() {
	if s.server != nil {
		s.server.Close()
		s.server = nil
	}
}
