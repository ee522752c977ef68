package program

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/takeover"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

// files is what a program may open in its folder. Whether it does is not known
// beforehand, so the input goes to standard input as well, and each run shows where the output went.
type files struct {
	inputs  []string
	outputs []string // these beat standard output whenever they have text
	logs    []string // these are never the output
	data    map[string]string
	guess   bool     // any other file may be the output if nothing was printed
	folders []string // that the names lead through
	depth   int      // how many folders up they reach
}

var (
	inputName  = lazy.Regexp(`(?i)(^|[^a-z])(in|inp|input)([^a-z]|$)|data|test|sample|(in|input)\.txt$`)
	outputName = lazy.Regexp(`(?i)(^|[^a-z])(out|output|ans|answer|res|result)([^a-z]|$)|out(put)?\.txt$`)
	logName    = lazy.Regexp(`(?i)(^|[^a-z])(log|debug|dbg|err|errors?|stderr|trace|tmp|temp)([^a-z]|$)`)
	deviceName = lazy.Regexp(`(?i)^(/dev/.*|/proc/.*|con|conin\$|conout\$|nul|-|\.*)$`)
)

// mayProduce reports whether a file's name suggests that it is this role's output.
func (r Role) mayProduce(name string) bool {
	name = filepath.Base(name)
	if r == Generator {
		return inputName().MatchString(name) && !outputName().MatchString(name)
	}
	return outputName().MatchString(name)
}

// sourceLimit is far above any contest's, and keeps the scan quick.
const sourceLimit = 4 << 20

func (p *Program) findFiles() (files, error) {
	role := p.source.Role
	f := files{data: map[string]string{}, guess: p.source.OutputFile == "" && (role.solves() || role == Generator)}
	mentions, err := p.mentions()
	if err != nil {
		return f, err
	}
	var written []string
	for _, m := range mentions {
		if m.writes {
			written = append(written, m.names...)
		}
	}
	for _, m := range mentions {
		if len(m.names) == 0 && m.stream == "in" && p.source.InputFile == "" && role.solves() {
			p.workspace.notify("%s may read a file whose name it computes; if so, give the name as its input file", p.source.Text)
		}
		for _, name := range m.names {
			if deviceName().MatchString(name) || !m.writes && m.stream != "in" && slices.Contains(written, name) {
				continue
			}
			if err := p.classify(&f, m, name); err != nil {
				return f, err
			}
		}
	}
	for _, given := range []struct {
		name string
		list *[]string
	}{{p.source.InputFile, &f.inputs}, {p.source.OutputFile, &f.outputs}} {
		if isRooted(given.name) {
			return f, fmt.Errorf("all workers would share the file %s; use a relative name", given.name)
		}
		if given.name != "" && given.name != "-" {
			f.add(given.list, given.name)
		}
	}
	if role == Generator { // the same name may be given for every program
		f.inputs, f.logs = nil, append(f.logs, takeover.RecordFile)
	}
	if f.guess { // a name guessed for both would pass the input off as the output
		f.outputs = slices.DeleteFunc(f.outputs, func(name string) bool { return slices.Contains(f.inputs, name) })
	}
	return f, nil
}

// mentions scans the source file, or those that a command names.
func (p *Program) mentions() (all []mention, err error) {
	paths := p.command.named
	if p.command.isSource {
		paths = []string{p.command.path}
	}
	for _, path := range paths {
		language, known := toolchain.LanguageOf(path, p.workspace.languages)
		if p.command.isSource {
			language, known = p.artifact.Language, true
		}
		if known {
			text, err := p.sourceText(path, map[string]bool{})
			if err != nil {
				return nil, err
			}
			all = append(all, scan(text, strings.HasPrefix(language, "py"))...)
		}
	}
	return all, nil
}

var localInclude = lazy.Regexp(`(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"`)

// sourceText is a source in UTF-8, a solver's with its local headers in place.
// The other roles' header is testlib.h, which opens only what it is told to.
func (p *Program) sourceText(path string, seen map[string]bool) (string, error) {
	seen[path] = true
	text, err := readFile(path, sourceLimit)
	if err == nil {
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil || !p.source.Role.solves() {
		return text, err
	}
	return localInclude().ReplaceAllStringFunc(text, func(line string) string {
		header := filepath.Join(filepath.Dir(path), localInclude().FindStringSubmatch(line)[1])
		if seen[header] || !isFile(header) {
			return ""
		}
		included, _ := p.sourceText(header, seen) // the compiler has done without one that cannot be read
		return included
	}), nil
}

// classify decides what a file that the source mentions is for.
func (p *Program) classify(f *files, m mention, name string) error {
	role, base := p.source.Role, filepath.Base(name)
	var list *[]string
	setting := "output"
	switch {
	case m.writes && (m.stream == "err" || m.stream != "out" && logName().MatchString(base)):
		list = &f.logs
	case m.writes && f.guess && (m.stream == "out" || role.mayProduce(base)):
		list = &f.outputs
	case m.writes, m.optional && role.solves() && p.source.InputFile == "" && !isRooted(name):
	case (role.solves() || role == Validator) && p.source.InputFile == "":
		// Even if the user has a file of that name: on a judge there is nothing else to read.
		if m.stream == "in" || inputName().MatchString(base) || !isRooted(name) && !outputName().MatchString(base) {
			list, setting = &f.inputs, "input"
		}
	case role == Checker && p.source.InputFile == "" && outputName().MatchString(base) && p.compiledIn(name): // reading nothing on both sides, it may accept everything
		return fmt.Errorf("it opens %s, but a checker gets the output and the answer through its arguments; "+
			`if that line is never reached, give it input-file = "-" in duipai.toml`, name)
	default:
		if beside := filepath.Join(filepath.Dir(p.scannedPath()), name); isFile(beside) && !isRooted(name) && !p.mayBeStale(m, name) {
			text, err := readFile(beside, p.limits.memory)
			f.data[f.add(nil, name)] = text
			return err
		}
	}
	switch {
	case !isRooted(name):
		f.add(list, name)
		if list == &f.inputs && p.compiledIn(name) {
			p.workspace.notify("%s may open %s, so its input is put there too", p.source.Text, name)
		}
	case list != nil && list != &f.logs && p.compiledIn(strings.TrimSuffix(name, filepath.Ext(name))): // the extension may be joined on at run time
		return fmt.Errorf("it opens %s, which all workers would share and which may be a file of yours; "+
			`use a relative name, or if that line is never reached, give "-" as its %s file`, name, setting)
	}
	return nil
}

// mayBeStale reports whether a file of the user's is likely to be an old input rather than data.
func (p *Program) mayBeStale(m mention, name string) bool {
	return p.source.Role != Generator && (m.stream == "in" || inputName().MatchString(filepath.Base(name)))
}

func (p *Program) scannedPath() string {
	if !p.command.isSource && len(p.command.named) > 0 {
		return p.command.named[0]
	}
	return p.command.path
}

// compiledIn is false if the preprocessor has removed a name from a C or C++ program.
func (p *Program) compiledIn(name string) bool {
	if p.artifact.Language != "c" && p.artifact.Language != "cpp" {
		return true
	}
	binary, err := os.ReadFile(p.artifact.Args[0])
	return err != nil || bytes.Contains(binary, []byte(name))
}

func isRooted(name string) bool {
	return name != "" && (os.IsPathSeparator(name[0]) || filepath.VolumeName(name) != "")
}

// add makes room for a name, puts it on a list if there is one, and returns it in its shortest form.
func (f *files) add(list *[]string, name string) string {
	name = filepath.Clean(name)
	f.depth = max(f.depth, strings.Count(filepath.ToSlash(name), "../"))
	if folder := filepath.Dir(name); folder != "." && !slices.Contains(f.folders, folder) {
		f.folders = append(f.folders, folder)
	}
	if list != nil && !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
	return name
}
