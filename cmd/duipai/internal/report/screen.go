package report

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// style is the parameter of an ANSI escape.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "33"
)

// screen is where lines go, above one line of status if it is a terminal.
type screen struct {
	out    *os.File
	lively bool // colour and animation are welcome

	mu     sync.Mutex
	status bool // the status line is showing
}

func (s *screen) open(out *os.File) {
	s.out = out
	s.lively = term.IsTerminal(int(out.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(out)
}

// size is that of the terminal, or a roomy one for a pipe.
func (s *screen) size() (columns, rows int) {
	columns, rows, err := term.GetSize(int(s.out.Fd()))
	if err != nil || columns <= 0 || rows <= 0 {
		return 120, 40
	}
	return max(columns, 20), rows
}

func (s *screen) paint(how style, safe string) string {
	if !s.lively {
		return safe
	}
	return "\x1b[" + string(how) + "m" + safe + "\x1b[0m"
}

// write prints lines that are already safe, in place of the status.
func (s *screen) write(safe ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.erase()
	if len(safe) > 0 {
		fmt.Fprintln(s.out, strings.Join(safe, "\n"))
	}
}

func (s *screen) setStatus(safe string) {
	if !s.lively {
		return
	}
	columns, _ := s.size()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = true
	fmt.Fprint(s.out, "\r", runewidth.Truncate(safe, columns-1, "…"), "\x1b[K") // a line that wraps could not be erased
}

func (s *screen) erase() {
	if s.status {
		s.status = false
		fmt.Fprint(s.out, "\r\x1b[K")
	}
}

// safef formats a line that may hold a user's text.
func safef(format string, args ...any) string { return Line(fmt.Sprintf(format, args...)) }
