package program

import (
	"slices"
	"time"
)

// wallLimit ends a program that sleeps or waits, and so never uses up its processor time.
func wallLimit(timeLimit time.Duration) time.Duration { return 2*timeLimit + time.Second }

// hasHelperThreads is false only where every thread is known to be the program's own. Java, Go
// and JavaScript have compilers or collectors, numpy has a pool, and an executable may be anything.
func (p *Program) hasHelperThreads() bool {
	return !slices.Contains([]string{"c", "cpp", "rust"}, p.artifact.Language)
}
