package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

// command is a Source's text, made to work from any folder.
type command struct {
	dir      string // absolute
	path     string // of the source file or executable; absolute
	isSource bool
	tool     string   // the name of an executable that is on PATH, and so not the user's own
	args     []string // the user's own arguments
	env      []string

	named    []string // the user's files among the words, apart from a source file that comes first
	identity []string // the other words
}

func parseCommand(source Source, languages map[string]toolchain.Language) (c command, err error) {
	if c.dir, err = filepath.Abs(source.Dir); err != nil {
		return c, err
	}
	words := []string{source.Text}
	if !runner.IsFile(c.resolve(source.Text)) {
		if words, err = splitWords(source.Text, runtime.GOOS != "windows"); err != nil {
			return c, err
		}
	}
	if len(words) == 0 || words[0] == "" {
		return c, errors.New("no file or command is given")
	}
	hasExtension := func(word string) bool { _, ok := toolchain.LanguageOf(word, languages); return ok }

	first, tool := words[0], ""
	c.path = c.resolve(first)
	c.isSource = runner.IsFile(c.path) && (source.Language != "" || hasExtension(first))
	if !c.isSource {
		if tool, err = c.findExecutable(first); err != nil {
			if hasExtension(source.Text) && !runner.IsFile(c.path) && !slices.ContainsFunc(words[:len(words)-1], hasExtension) && len(words) > 1 {
				err = fmt.Errorf("%w, nor a file %q", err, source.Text)
			}
			return c, err
		}
		if len(source.Flags) > 0 || source.Language != "" {
			return c, errors.New("a language and flags apply only to a source file")
		}
	}

	previous := ""
	for _, word := range words[1:] {
		isScript := previous == "-c" || previous == "-e"
		switch {
		case isScript && slices.Contains([]string{"sh", "bash", "dash", "zsh"}, tool):
			c.args = append(c.args, c.anchorScript(word))
		case tool != "" && !isScript && previous != "-m" && hasExtension(word) && plainPath().MatchString(word) && !runner.IsFile(c.resolve(word)):
			return c, fmt.Errorf("there is no file %s", c.resolve(word))
		default:
			c.args = append(c.args, c.anchor(word, previous, tool != ""))
		}
		previous = word
	}
	c.tool = tool
	c.keepSearchPath(tool)
	return c, nil
}

var plainPath = lazy.Regexp(`^[^-=(*][^=(*]*$`)

func (c *command) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.dir, path)
}

// findExecutable looks in the folder and then on PATH. It returns the name of a tool found on PATH.
func (c *command) findExecutable(word string) (tool string, err error) {
	if path, err := exec.LookPath(c.path); err == nil {
		c.path = path
		if word = filepath.Base(word); !onPath(word, path) {
			c.named = append(c.named, path)
			return "", nil
		}
	} else if path, err := exec.LookPath(word); err == nil && filepath.Base(word) == word {
		c.path = path
	} else if info, err := os.Stat(c.path); err != nil {
		return "", c.missing(word)
	} else if info.IsDir() {
		return "", fmt.Errorf("%s is a folder", c.path)
	} else {
		return "", fmt.Errorf("%s is not executable, and no language has the extension %q", c.path, filepath.Ext(word))
	}
	c.identity = append(c.identity, word)
	return strings.TrimSuffix(word, ".exe"), nil
}

func onPath(name, path string) bool {
	found, err := exec.LookPath(name)
	return err == nil && found == path
}

func (c *command) missing(word string) error {
	switch {
	case strings.Contains(word, "="):
		return fmt.Errorf("%s needs a shell, and none is used; put env before it", word)
	case filepath.Base(word) != word:
		return fmt.Errorf("there is no file %s", c.path)
	}
	return fmt.Errorf("there is no file %s, and no command %q on PATH", c.path, word)
}

// anchor makes an argument absolute if it names a file. A bare word such as
// "tree" or "10" is left alone unless a tool gets it, since it may name a file by chance.
func (c *command) anchor(word, previous string, forTool bool) string {
	if isClassPath(previous) {
		paths := filepath.SplitList(word)
		for i, path := range paths {
			paths[i] = c.resolve(path)
			c.note(path, paths[i])
		}
		return strings.Join(paths, string(filepath.ListSeparator))
	}
	flag, name := "", word
	if i := strings.IndexByte(word, '='); i > 0 && word[0] == '-' {
		flag, name = word[:i+1], word[i+1:]
	}
	path := c.resolve(name)
	_, err := os.Stat(path)
	looksLikePath := strings.ContainsAny(name, `./\`) && (forTool || strings.Trim(name, `./\`) != "")
	if err != nil || !looksLikePath && (!forTool || !runner.IsFile(path) || previous == "-m" || strings.Trim(name, "0123456789") == "") {
		c.identity = append(c.identity, word)
		return word
	}
	c.note(word, path)
	return flag + path
}

func (c *command) note(word, path string) {
	if runner.IsFile(path) {
		c.named = append(c.named, path)
	} else {
		c.identity = append(c.identity, word)
	}
}

// A quotation, a redirection with its file, or a word.
var scriptToken = lazy.Regexp(`'[^']*'|"(?:\\.|[^"\\])*"|[<>]+\s*[^\s|&;()]+|[^\s|&;()<>'"]+`)

// anchorScript makes the unquoted relative paths in a shell script absolute. Redirections stay in the worker's folder.
func (c *command) anchorScript(script string) string {
	c.identity = append(c.identity, script)
	return scriptToken().ReplaceAllStringFunc(script, func(token string) string {
		path := c.resolve(token)
		if !strings.ContainsAny(token, "./") || !runner.IsFile(path) {
			return token
		}
		c.named = append(c.named, path)
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	})
}

// keepSearchPath lets `java Main` and `python3 -m sol` find what they would in the user's folder.
func (c *command) keepSearchPath(tool string) {
	variable, extension := "", ""
	switch {
	case tool == "java":
		variable, extension = "CLASSPATH", ".class"
	case strings.HasPrefix(tool, "py") && slices.Contains(c.args, "-m"):
		variable, extension = "PYTHONPATH", ".py"
	default:
		return
	}
	paths := append([]string{c.dir}, filepath.SplitList(os.Getenv(variable))...)
	c.env = append(c.env, variable+"="+strings.Join(paths, string(filepath.ListSeparator)))
	for _, word := range c.args {
		if path := c.resolve(word + extension); runner.IsFile(path) {
			c.named = append(c.named, path)
		}
	}
}

// ownArgs is where the program's own arguments begin: after the script, if a
// tool runs one, and at the end if there is no telling.
func (c *command) ownArgs() int {
	if c.tool == "" {
		return 0
	}
	for i, arg := range c.args {
		if slices.Contains(c.named, arg) && (i == 0 || !isClassPath(c.args[i-1])) {
			return i + 1
		}
	}
	return len(c.args)
}

func isClassPath(flag string) bool {
	return flag == "-cp" || flag == "-classpath" || flag == "--class-path"
}
