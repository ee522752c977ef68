package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/roles"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// The words that tell an input from its answer, in a file's name or its folder's. Answers are likeliest first.
var (
	inputWords  = strings.Fields("in inp input inputs 输入")
	answerWords = strings.Fields("ans answer answers expected exp ok res out output outputs ou 答案 输出")
	// testExtensions are the others that a test's file may have.
	testExtensions = []string{"", "txt", "dat"}
)

// testFiles is an input and the files that may hold its answer, likeliest first.
type testFiles struct {
	input   string
	answers []string
	words   []string // of its path, without those that say "input"
}

// pairTests matches inputs with answers by their paths from root, as 1.in with 1.out, and in/a.txt with out/a.txt.
func pairTests(root string, paths []string) []testFiles {
	var tests []testFiles
	answers, ranks := map[string][]string{}, map[string]int{}
	for _, path := range paths {
		words, mark := testWords(root, path)
		key := strings.Join(words, " ")
		if slices.Contains(inputWords, mark) {
			tests = append(tests, testFiles{input: path, words: words})
		} else if mark != "" {
			answers[key], ranks[path] = append(answers[key], path), slices.Index(answerWords, mark)
		}
	}
	for i, t := range tests {
		tests[i].answers = answers[strings.Join(t.words, " ")]
		slices.SortStableFunc(tests[i].answers, func(a, b string) int { return ranks[a] - ranks[b] })
	}
	// Shorter first puts 2 before 10.
	slices.SortFunc(tests, func(a, b testFiles) int { return cmp.Or(len(a.input)-len(b.input), cmp.Compare(a.input, b.input)) })
	return tests
}

// testWords returns the last word of a path that marks an input or an answer, if it may be either, and the other words.
func testWords(root, path string) (words []string, mark string) {
	isMark := func(word string) bool { return slices.Contains(inputWords, word) || slices.Contains(answerWords, word) }
	relative, _ := filepath.Rel(root, path)
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if slices.Contains(testExtensions, extension) {
		relative = strings.TrimSuffix(relative, filepath.Ext(path))
	} else if !isMark(extension) && strings.Trim(extension, "0123456789") != "" {
		return nil, ""
	}
	for _, word := range roles.Words(relative) {
		if isMark(word) {
			mark = word
		} else {
			words = append(words, word)
		}
	}
	return words, mark
}

// filesBelow lists the files in dir, and in the folders below it that enter allows.
func filesBelow(dir string, depth int, enter func(name string) bool) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has no tests
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.Name()[0] == '.':
		case entry.Type().IsRegular() || isFile(path):
			paths = append(paths, path)
		case depth > 0 && enter(entry.Name()):
			paths = append(paths, filesBelow(path, depth-1, enter)...)
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// FindTests returns the tests that the user has named: one input of any name, or all those in a folder.
func FindTests(path string) ([]harness.Test, error) {
	const depth = 4
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []harness.Test{{InputFile: path, AnswerFile: answerBeside(path)}}, nil
	}
	var tests []harness.Test
	paths := filesBelow(path, depth, func(string) bool { return true })
	for _, t := range pairTests(path, paths) {
		tests = append(tests, harness.Test{InputFile: t.input, AnswerFile: t.trustedAnswer()})
	}
	if tests != nil {
		return tests, nil
	}
	for _, other := range paths { // such as 01 with 01.a, or case1.txt alone
		if slices.Contains(testExtensions, strings.TrimPrefix(filepath.Ext(other), ".")) && !strings.EqualFold(stem(other), "readme") {
			if _, mark := testWords(path, other); mark == "" {
				tests = append(tests, harness.Test{InputFile: other, AnswerFile: answerBeside(other)})
			}
		}
	}
	if tests == nil {
		return nil, fmt.Errorf("%s has no input, such as 1.in, input1.txt or A.INP", path)
	}
	return tests, nil
}

// answerBeside finds the answer to one input, in its folder or in an out folder beside its in folder.
func answerBeside(input string) string {
	if isFile(input + ".a") { // as Polygon names it
		return input + ".a"
	}
	root, depth := filepath.Dir(input), 0
	if slices.Contains(inputWords, roles.Key(filepath.Base(root))) {
		root, depth = filepath.Dir(root), 1
	}
	isSide := func(name string) bool {
		return slices.Contains(slices.Concat(inputWords, answerWords), roles.Key(name))
	}
	for _, t := range pairTests(root, filesBelow(root, depth, isSide)) {
		if t.input == filepath.Clean(input) {
			return t.trustedAnswer()
		}
	}
	return ""
}

// trustedAnswer is the likeliest answer, but not a lone output.txt, which is what the solution last printed.
func (t testFiles) trustedAnswer() string {
	for _, answer := range t.answers {
		words, mark := testWords(filepath.Dir(answer), answer)
		inNumberedFolder := strings.ContainsAny(filepath.Base(filepath.Dir(answer)), "0123456789") && !HasSources(filepath.Dir(answer))
		if !isExecutable(answer) && (len(words) > 0 || !strings.HasPrefix(mark, "ou") || inNumberedFolder) {
			return answer
		}
	}
	return ""
}

// HasSources reports whether a folder holds a source file.
func HasSources(dir string) bool {
	return slices.ContainsFunc(filesBelow(dir, 0, nil), func(path string) bool {
		return slices.Contains(program.Extensions(nil), filepath.Ext(path))
	})
}

// isExecutable tells the a.out of a compiler from the answer to a.in.
func isExecutable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [4]byte
	_, _ = file.Read(magic[:])
	return slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00"}, string(magic[:]))
}
