package warm

import (
	_ "embed" // for the server's source
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/duipai/duipai/harness/internal/process"
)

//go:embed python/server.py
var pythonServer string

// These flags neither choose what is run nor change where imports are sought.
var servablePythonFlag = regexp.MustCompile(`^-(?:[bBOqsSu]+|[WX].+)$`)

// Python prepares servers for a command that is an interpreter, its flags, the randomness
// takeover if wrapped is set, and a script. It writes the servers' source to dir.
// library is [InPlaceLibrary] as a shared object, or "" for fork servers alone.
func Python(command []string, wrapped bool, dir, library string) (Launcher, error) {
	head, takeover := command[:len(command)-1], ""
	if wrapped {
		head, takeover = head[:len(head)-1], head[len(head)-1]
	}
	for _, flag := range head[1:] {
		if !servablePythonFlag.MatchString(flag) {
			return nil, fmt.Errorf("it has the interpreter flag %s", flag)
		}
	}
	file, err := os.CreateTemp(dir, "server*.py")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if _, err := file.WriteString(pythonServer); err != nil {
		return nil, err
	}
	return func(c process.Command) process.Command {
		script := c.Args[len(c.Args)-1] // a saved copy, if the user's own has been edited
		c.Args = slices.Concat(head, []string{file.Name(), takeover, script, library})
		return c
	}, nil
}
