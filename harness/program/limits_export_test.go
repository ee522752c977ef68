package program

import "time"

// SetTimeLimit spares a test the ten seconds that a judging program gets.
func (p *Program) SetTimeLimit(limit time.Duration) { p.limits.time = limit }

// SkipAudits makes each call one run, and lets no ordinary process stand in for a warm one.
func (w *Workspace) SkipAudits() { w.unaudited = true }

// PretendMemory makes the workspace believe that the machine has so many bytes.
func (w *Workspace) PretendMemory(bytes int64) { w.machine.Memory = bytes }

// PretendOutOfMemoryKill makes the workspace believe that the kernel has killed a process for memory.
func (w *Workspace) PretendOutOfMemoryKill() { w.machine.earlierKills-- }

// SkipLearning leaves out the ordinary runs that show which files a program uses.
func (w *Workspace) SkipLearning() { w.unwatched = true }
