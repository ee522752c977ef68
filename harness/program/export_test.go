package program

import (
	"context"
	"time"

	"github.com/duipai/duipai/harness"
)

// SetTimeLimit spares a test the ten seconds that a judging program gets.
func (p *Program) SetTimeLimit(limit time.Duration) { p.pool.Limits.Time = limit }

// SkipAudits makes each call one run, and lets no ordinary process stand in for a warm one.
func (w *Workspace) SkipAudits() { w.host.Unaudited = true }

// PretendMemory makes the workspace believe that the machine has so many bytes.
func (w *Workspace) PretendMemory(bytes int64) { w.host.Machine.Memory = bytes }

// PretendOutOfMemoryKill makes the workspace believe that the kernel has killed a process for memory.
func (w *Workspace) PretendOutOfMemoryKill() { w.host.Machine.EarlierKills-- }

// SkipLearning leaves out the ordinary runs that show which files a program uses.
func (w *Workspace) SkipLearning() { w.host.Unwatched = true }

func (p *Program) SanitizedTwinForTest(ctx context.Context) (*Program, error) {
	return p.sanitizedTwin(ctx)
}

func (p *Program) Against(interactor *Program, protocol Protocol) harness.Solver[string, string] {
	return p.against(interactor, protocol)
}

func (p *Program) Checker(protocol Protocol) func(ctx context.Context, input, expected, got string) (string, error) {
	return (&Judging{Checker: p, Protocol: protocol}).Judge
}

func (p *Program) RunsInPlace() int64 { return p.pool.RunsInPlace() }
