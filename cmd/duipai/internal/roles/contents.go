package roles

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
)

var (
	cComment      = lazy.Regexp(`(?s)"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/`)
	hashComment   = lazy.Regexp(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*`)
	launch        = lazy.Regexp(`\b(system|_?[pP]open|subprocess\.\w+|check_output|check_call|ProcessBuilder|exec\.Command|execSync|spawnSync)\s*\(`)
	consoleCall   = lazy.Regexp(`(?i)\bsystem\s*\(\s*["'](pause|cls|clear|color|chcp|title)\b`)
	readsInput    = lazy.Regexp(`\b(cin\s*>>|scanf|getchar|getline|fread|gets|input\s*\(|stdin|Stdin|System\.in|open\(0|readLine|readln)`)
	drawsRandomly = lazy.Regexp(`(?i)rand|mt19937|\brnd\b|\brng\b|shuffle`)
	usesArguments = lazy.Regexp(`\bargv\s*[\[,]|\(\s*argc\s*,\s*argv|(sys|process)\.argv|import argv|\bargs\s*[\[(.]|os\.Args|argparse`)
	definesMain   = lazy.Regexp(`\bmain\b`)
	mentionsFile  = lazy.Regexp(`(?m)^\s*(?:import|from)\s+(\w+)|#\s*include\s*"([^"]+)"`)
)

func (f *file) isC() bool {
	return slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".c++"}, strings.ToLower(filepath.Ext(f.path)))
}

// code is the text without its comments.
func (f *file) code() string {
	comment := cComment
	if strings.EqualFold(filepath.Ext(f.path), ".py") {
		comment = hashComment
	}
	return comment().ReplaceAllStringFunc(f.text, func(match string) string {
		if match[0] == '"' || match[0] == '\'' {
			return match
		}
		return ""
	})
}

// launches counts the places where a source starts another program.
func (f *file) launches() int {
	mayLaunch := slices.ContainsFunc([]string{"system", "pen(", "subprocess", "ProcessBuilder", "exec", "spawn"}, func(word string) bool {
		return strings.Contains(strings.ReplaceAll(f.text, "freopen", ""), word)
	})
	if !mayLaunch { // most files, and the patterns are slow
		return 0
	}
	code := f.code()
	return len(launch().FindAllString(code, -1)) - len(consoleCall().FindAllString(code, -1))
}

// looksLikeGenerator reports whether a source draws random numbers and reads nothing.
func (f *file) looksLikeGenerator() bool {
	if !drawsRandomly().MatchString(f.text) {
		return false
	}
	code := f.code()
	return drawsRandomly().MatchString(code) && !readsInput().MatchString(code)
}

// correctKinds overrules the names of files that cannot be what they say.
func (d *Folder) correctKinds() {
	used, hasGrader := map[string]bool{}, false
	for _, f := range d.files {
		hasGrader = hasGrader || slices.Contains([]string{"grader", "stub"}, Key(f.stem()))
		for _, match := range mentionsFile().FindAllStringSubmatch(f.text, -1) {
			used[match[1]+".py"], used[match[2]] = true, true
		}
	}
	for _, f := range d.files {
		isLibrary := used[filepath.Base(f.path)] || f.isC() && !hasGrader && !definesMain().MatchString(f.text) || strings.TrimSpace(f.text) == ""
		switch {
		case f.kind <= scratch && isLibrary:
			f.kind = other
		case f.kind == checker && !usesArguments().MatchString(f.code()): // it compares files of fixed names
			f.kind = other
		case f.kind == generator && !strings.Contains(Key(f.stem()), "gen") && !drawsRandomly().MatchString(f.text) && readsInput().MatchString(f.code()):
			f.kind, f.problem, f.variant = plain, Key(f.stem()), false
		}
	}
}
