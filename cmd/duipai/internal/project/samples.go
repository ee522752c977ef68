package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
	"github.com/duipai/duipai/cmd/duipai/internal/roles"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/harness/program"
)

// More or larger files than these are a judge's whole data, which replay --input is for.
const (
	maxSamples     = 50
	maxSampleBytes = 8 << 20
)

var (
	// sampleWords say that a test came with the statement, and generalWords say nothing about its problem.
	sampleWords  = strings.Fields("sample samples example examples ex 样例 yangli")
	generalWords = slices.Concat(sampleWords, inputWords, answerWords, strings.Fields("test tests testcase testcases testdata case cases tc data 数据"))

	// fileName matches what may be a file's name in a source or a script, and variable what a loop fills in there.
	fileName = lazy.Regexp(`[\pL\d_$%{}.-]+`)
	variable = lazy.Regexp(`\$?\{[^}]*\}|\$\w+|%%\w|%\w+%|%\d*[ds]`)
)

// Read returns a sample's texts.
func (s Sample) Read() (input, answer string, err error) {
	input, answer = s.Input, s.Answer
	if s.InputFile != "" {
		input, err = textfile.Read(s.InputFile)
	}
	if s.AnswerFile != "" && err == nil {
		answer, err = textfile.Read(s.AnswerFile)
	}
	return input, answer, err
}

// FindSamples returns the samples in a folder that belong to one problem. The name is that of
// the problem or of its solution's file, and may be empty if the folder holds no other problem.
func FindSamples(dir, name string) []Sample {
	paths := filesBelow(dir, 3, func(folder string) bool {
		isOwn := name != "" && roles.Key(folder) == roles.Key(stem(name))
		return isOwn || len(specificWords(roles.Words(folder))) == 0 && roles.Key(folder) != ""
	})
	samples := editorSamples(dir, name, paths)
	tests := slices.DeleteFunc(pairTests(dir, paths), func(t testFiles) bool { return len(t.answers) == 0 && !t.isCalledSample() })
	if len(tests) > 0 {
		samples = append(samples, newSampleFinder(dir, name).choose(tests)...)
	}
	return samples[:min(len(samples), maxSamples)]
}

// specificWords leaves out numbers and general words.
func specificWords(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.Contains(generalWords, word) || isNumber(word) && (len(word) < 3 || word[0] == '0')
	})
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func (t testFiles) isCalledSample() bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return slices.Contains(sampleWords, word) })
}

// sampleFinder tells one problem's samples from another's, and from what programs have left behind.
type sampleFinder struct {
	dir         string
	names       []string // the keys of the problem and of its solution
	others      []string // those of the folder's other problems
	solverNames []string // the words in solvers that may be names of files
	helperNames []string // the same in generators and loops, with * for what they fill in
}

func newSampleFinder(dir, name string) *sampleFinder {
	f := &sampleFinder{dir: dir}
	folder, err := roles.Read(program.Extensions(nil), dir)
	if err != nil {
		return f
	}
	f.others = folder.Problems()
	if name != "" {
		f.names = []string{roles.Key(stem(name)), folder.ProblemOf(filepath.Join(dir, name))}
	} else if len(f.others) <= 1 {
		f.names = slices.Concat(f.others, folder.SolverKeys())
	}
	f.names = slices.DeleteFunc(f.names, func(key string) bool { return key == "" })
	f.others = slices.DeleteFunc(f.others, func(key string) bool { return slices.Contains(f.names, key) })
	solvers, helpers := folder.Texts()
	f.solverNames = namesIn(solvers)
	for _, name := range namesIn(helpers) {
		if name[0] == '.' {
			name = "*" + name
		}
		if pattern := variable().ReplaceAllString(name, "*"); strings.Trim(pattern, "*.-_") != "" && pattern != "*.txt" {
			f.helperNames = append(f.helperNames, pattern)
		}
	}
	return f
}

func namesIn(texts []string) []string {
	names := fileName().FindAllString(strings.ToLower(strings.Join(texts, "\n")), -1)
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *sampleFinder) choose(tests []testFiles) (samples []Sample) {
	owners := map[string]bool{}
	for _, t := range tests {
		owner, _ := f.ownerOf(t)
		owners[owner] = true
	}
	delete(owners, "")
	holdsOthers := slices.ContainsFunc(f.others, roles.IsProblemID)
	for _, t := range tests {
		owner, numbered := f.ownerOf(t)
		isApart := filepath.Dir(t.input) != filepath.Clean(f.dir)
		isVietnamese := strings.EqualFold(filepath.Ext(t.input), ".inp") // always named for its problem, whatever the source is called
		switch {
		case slices.Contains(f.names, owner):
		case holdsOthers || slices.Contains(f.others, owner):
			continue
		case owner != "" && (len(owners) > 1 || !isApart && !isVietnamese || slices.ContainsFunc(f.names, roles.IsProblemID)):
			continue
		}
		answers := slices.DeleteFunc(t.answers, func(answer string) bool { return isExecutable(answer) || !isApart && f.isWritten(answer, numbered) })
		answer := strings.Join(answers[:min(1, len(answers))], "")
		// A lone in.txt or a.in is where people paste whatever they try next.
		isScratch := !numbered && !isApart && !isVietnamese && (owner == "" || !strings.EqualFold(filepath.Ext(answer), ".ans"))
		isLeftover := answer == "" || isScratch || isApart && f.isGenerated(t)
		if (t.isCalledSample() || !isLeftover) && fitsSample(t.input) {
			samples = append(samples, Sample{Name: t.input, InputFile: t.input, AnswerFile: answer})
		}
	}
	return samples
}

// ownerOf returns the key of the problem that a test is named for, or "", and whether the test has a number besides.
func (f *sampleFinder) ownerOf(t testFiles) (owner string, numbered bool) {
	for length := len(t.words); length > 0; length-- {
		for start := range len(t.words) - length + 1 {
			key := strings.Join(t.words[start:start+length], "")
			rest := slices.Concat(t.words[:start], t.words[start+length:])
			if (slices.Contains(f.names, key) || slices.Contains(f.others, key)) && !slices.Contains(generalWords, key) {
				return key, slices.ContainsFunc(rest, isNumber)
			}
		}
	}
	specific := specificWords(t.words)
	return strings.Join(specific, ""), slices.ContainsFunc(t.words, func(word string) bool { return isNumber(word) && !slices.Contains(specific, word) })
}

// isWritten reports whether a program or a script of the folder may have written a file.
func (f *sampleFinder) isWritten(path string, numbered bool) bool {
	name := strings.ToLower(filepath.Base(path))
	if slices.Contains(f.solverNames, name) || !numbered && slices.Contains(f.solverNames, filepath.Ext(name)) { // as in freopen(TASK ".out")
		return true
	}
	return slices.ContainsFunc(f.helperNames, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name)
		return matches
	})
}

// isGenerated reports whether a generator or a loop names both a test's folder and its answer.
func (f *sampleFinder) isGenerated(t testFiles) bool {
	folder := strings.ToLower(filepath.Base(filepath.Dir(t.input)))
	return slices.Contains(f.helperNames, folder) && f.isWritten(t.answers[0], true)
}

func fitsSample(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0 && info.Size() <= maxSampleBytes
}
