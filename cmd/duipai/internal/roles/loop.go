package roles

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
)

// loop is what the owner's own stress loop runs.
type loop struct {
	name    string
	files   []*file
	outputs map[*file]string // the name of the file that each is made to write
	fed     map[*file]bool   // it is given an input
}

var (
	literal       = lazy.Regexp(`"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'`)
	scriptComment = lazy.Regexp(`(?im)(^|\s)#.*$|^\s*@?(rem\b|::).*$`)
	assignment    = lazy.Regexp(`(?im)^\s*(?:set\s+"?|export\s+|\$)?(\w+)\s*=\s*["']?(?:\$\{\d:-)?([\w./\\-]+)\}?["']?\s*$`)
	batchVariable = lazy.Regexp(`%(\w+)%`)
	commandEnd    = lazy.Regexp("[\n;&()`{}]|\\|\\|")
	commandToken  = lazy.Regexp(`\d?>+|<|\||[^\s<>|"']+`)
	// launcher matches the words that may come before a program's name.
	launcher = lazy.Regexp(`(?i)^@?(while|until|do|if|then|else|!|time|timeout|call|start|cmd|exec|wine|java|node|(py|python|pypy)[\d.]*(exe)?|[-/]\w+|\d+(\.\d+)?s|\.)$`)
	compiler = lazy.Regexp(`(?i)^@?(g\+\+|gcc|clang|cc$|c\+\+|rustc)`)
)

// readLoops finds the scripts and sources that run other programs. Such a source has no other role.
func (d *Folder) readLoops() {
	var loops []loop
	for _, script := range d.scripts {
		loops = append(loops, d.readCommands(script, expandVariables(scriptComment().ReplaceAllString(script.text, ""))))
	}
	for _, f := range d.files {
		launches := f.launches()
		if launches == 0 {
			continue
		}
		l := d.readCommands(f, quotedCommands(f.code()))
		switch f.kind {
		case plain: // a solution may end by comparing its output with a sample's
			f.isLoop = len(l.files) > 0 || launches > 1
		case usual, own, wrong, standard, brute:
			f.isLoop = len(l.files) > 1
		case generator: // it may have the brute force answer its input
			f.isLoop = launches > 1 || len(l.files) > 1
		case validator, interactor, spec:
		default:
			f.isLoop = true
		}
		if f.isLoop {
			f.kind = other
			loops = append(loops, l)
		}
	}
	for _, l := range loops {
		l.files = where(l.files, func(f *file) bool { return f.kind != other })
		l.markGenerator()
		solvers := len(where(l.files, solves))
		if solvers >= 2 || solvers == 1 && slices.ContainsFunc(l.files, is(checker, interactor)) {
			d.loops = append(d.loops, l)
		}
	}
}

// markGenerator finds the generator of a loop in which no name says so: it runs first, and reads nothing.
func (l *loop) markGenerator() {
	if len(l.files) < 3 || slices.ContainsFunc(l.files, is(generator)) {
		return
	}
	first := l.files[0]
	if first.kind <= scratch && !l.fed[first] && (l.fed[l.files[1]] || first.looksLikeGenerator()) {
		first.kind = generator
	}
}

// expandVariables fills in the variables to which a script gives a plain value.
func expandVariables(script string) string {
	values := map[string]string{}
	for _, match := range assignment().FindAllStringSubmatch(script, -1) {
		values[match[1]] = match[2]
	}
	script = batchVariable().ReplaceAllString(assignment().ReplaceAllString(script, ""), "$${$1}")
	script = os.Expand(strings.ReplaceAll(script, "$(", "("), func(name string) string {
		if value, known := values[name]; known {
			return value
		}
		return "$"
	})
	return strings.NewReplacer(`"`, "", "'", "").Replace(script)
}

// quotedCommands returns the strings in a source that may be commands, one a line.
func quotedCommands(code string) string {
	var commands []string
	for line := range strings.Lines(code) {
		for _, match := range literal().FindAllStringSubmatch(line, -1) {
			text := match[1] + match[2]
			if strings.ContainsAny(text, "./<>") || launch().MatchString(line) && !strings.Contains(line, "open(") {
				commands = append(commands, strings.ReplaceAll(text, `\\`, "/"))
			}
		}
	}
	return strings.Join(commands, "\n")
}

// readCommands notes which of the folder's programs some shell commands run.
func (d *Folder) readCommands(script *file, commands string) loop {
	l := loop{name: filepath.Base(script.path), outputs: map[*file]string{}, fed: map[*file]bool{}}
	built := map[string]*file{} // by the name of the executable
	for _, pipeline := range commandEnd().Split(strings.ReplaceAll(commands, `\`, "/"), -1) {
		for stage, command := range strings.Split(pipeline, "|") {
			words := commandToken().FindAllString(command, -1)
			for len(words) > 1 && (launcher().MatchString(words[0]) || strings.Trim(words[0], "0123456789.") == "" && d.program(script, words[0]) == nil) {
				words = words[1:]
			}
			if len(words) == 0 {
				continue
			}
			if compiler().MatchString(words[0]) {
				d.noteBuild(script, words, built)
				continue
			}
			f, known := built[executableName(words[0])]
			if !known {
				f = d.program(script, words[0])
			}
			if f == nil || f == script {
				continue
			}
			if !slices.Contains(l.files, f) {
				l.files = append(l.files, f)
			}
			l.fed[f] = l.fed[f] || stage > 0 || slices.Contains(words, "<")
			if output := wordAfter(words, ">"); output != "" {
				l.outputs[f] = path.Base(output)
			}
		}
	}
	return l
}

// noteBuild records which source a compiler's command makes its executable from. That is nil if it is not here.
func (d *Folder) noteBuild(script *file, words []string, built map[string]*file) {
	output := wordAfter(words, "-o")
	for _, word := range words[1:] {
		source := &file{path: word}
		if !source.isC() && path.Ext(word) != ".rs" {
			continue
		}
		f := d.program(script, word)
		switch {
		case f != nil && f.kind == other: // a grader
		case output == "":
			built["a.out"], built["a"] = f, f // the second is a.exe
		default:
			built[executableName(output)] = f
		}
	}
}

func wordAfter(words []string, mark string) string {
	if i := slices.Index(words, mark); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}

func executableName(word string) string {
	name := strings.ToLower(path.Base(strings.TrimPrefix(word, "@")))
	if strings.Contains(word, "/") && name != "a.out" { // elsewhere it is an output, and a.out is any source's
		name = strings.TrimSuffix(name, ".out")
	}
	return strings.TrimSuffix(name, ".exe")
}

// program returns the one source that a word of a script names, or whose executable it names.
func (d *Folder) program(script *file, word string) *file {
	name := executableName(word)
	found := where(d.files, func(f *file) bool {
		return f.kind != spec && (strings.EqualFold(filepath.Base(f.path), name) || strings.EqualFold(f.stem(), name))
	})
	dir := filepath.Join(filepath.Dir(script.path), path.Dir(word))
	found = prefer(found, func(f *file) bool { return filepath.Dir(f.path) == dir })
	found = prefer(found, func(f *file) bool { return filepath.Ext(f.path) != ".py" })
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// trustOf is how far a solver is trusted, by its name or else by that of its output, as in b < in > brute.txt.
func (l *loop) trustOf(f *file) int {
	if l == nil || f.kind.trust() != 0 {
		return f.kind.trust()
	}
	output, _ := parseName(l.outputs[f], func(string) bool { return false })
	return output.trust()
}
