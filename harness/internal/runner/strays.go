package runner

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

// A search for strays reads much of /proc. So a slot searches after every run only
// once it has found one, and until then at intervals that grow to this.
const firstStrayInterval, longestStrayInterval = 200 * time.Millisecond, 10 * time.Second

// straySearch keeps a program that leaves a daemon in each run from filling the machine with them.
type straySearch struct {
	due      time.Time
	interval time.Duration
	found    bool
}

// afterRun kills what the runs in a slot's folder have left, if it is time to look.
func (s *straySearch) afterRun(home string) {
	now := time.Now()
	if !s.found && now.Before(s.due) {
		return
	}
	if s.interval > 0 && killStrays(home) {
		s.found = true
	}
	s.interval = min(max(4*s.interval, firstStrayInterval), longestStrayInterval)
	s.due = now.Add(s.interval)
}

// killStrays knows a run's descendants by their temporary folder, which is this one or lies in it.
func killStrays(folder string) bool {
	const separator = string(filepath.Separator)
	return process.KillStrays(func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		return (name == "TMPDIR" || name == "TEMP") && strings.HasPrefix(value+separator, folder+separator)
	})
}
