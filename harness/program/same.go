package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/runner"
)

// SameAs reports whether two programs are one file, with the same arguments and flags.
func (p *Program) SameAs(other *Program) bool {
	files, others := p.Files(), other.Files()
	return p.CopyOf(other) && (len(files) == 0 || len(others) == 0 || sameFile(files[0], others[0]))
}

// CopyOf reports whether two programs have the same contents, arguments and flags, under whatever names.
func (p *Program) CopyOf(other *Program) bool {
	if !slices.Equal(p.source.Flags, other.source.Flags) {
		return false
	}
	if p.command.isSource != other.command.isSource {
		return sameFile(p.pythonScript(), other.pythonScript())
	}
	if p.id != other.id || p.artifact.Language != other.artifact.Language {
		return false
	}
	if p.command.isSource {
		return true
	}
	// The ID of a command does not cover what its scripts find beside themselves.
	return slices.EqualFunc(p.command.named, other.command.named, func(a, b string) bool {
		return sameFile(a, b) || sameFile(filepath.Dir(a), filepath.Dir(b)) || a == p.command.path && !hasShebang(a)
	})
}

// pythonScript is the file of a program given as "sol.py" or "python3 sol.py", and otherwise "".
func (p *Program) pythonScript() string {
	switch c := p.command; {
	case p.artifact.Language == "python" && len(c.args) == 0:
		return c.path
	case slices.Contains([]string{"python", "python3", "py"}, c.tool) && len(c.args) == 1:
		return c.args[0]
	}
	return ""
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func hasShebang(path string) bool {
	start, _ := runner.ReadFile(path, 2)
	return strings.HasPrefix(start, "#!")
}
