package program

import "time"

// SetTimeLimit spares a test the ten seconds that a judging program gets.
func (p *Program) SetTimeLimit(limit time.Duration) { p.limits.time = limit }
