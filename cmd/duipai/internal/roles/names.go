package roles

import (
	"slices"
	"strings"
	"unicode"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
)

// kind is what a file is for.
type kind int

// The solvers come first.
const (
	plain    kind = iota // named for its problem alone
	scratch              // a solution, unless a better name is beside it
	usual                // a solution
	own                  // the user's own solution, as against somebody else's
	wrong                // a solution that is known to fail
	standard             // trusted beside a solution, and tested beside a brute force
	brute
	generator
	spec
	checker
	validator
	interactor
	other // a stress loop, a library, a template
)

func (k kind) solves() bool { return k <= brute }

// trust orders two solvers: the one with more is the reference.
func (k kind) trust() int {
	return map[kind]int{own: -1, wrong: -2, standard: 1, brute: 2}[k]
}

// roleWords are all of the naming rules. Of the words in a name, the one in the earliest row decides.
var roleWords = []struct {
	kind  kind
	words string
}{
	{other, "grader stub template debug lib testlib"},
	{generator, "gen gens generator generate gener genera shengcheng 生成 生成器 造数据"},
	{checker, "checker chk spj check 校验器"},
	{validator, "validator val validate"},
	{interactor, "interactor interact 交互器 交互库"},
	{brute, "brute brut bruteforce bf force naive slow stupid dumb ref reference baoli bl bao pusu trau 暴力 朴素"},
	{wrong, "wa wrong bad buggy incorrect 错解 错误"},
	{standard, "std standard ans answer ac accepted correct right good model jury editorial expected " +
		"biaoda biaocheng biaozhun tijie zhengjie zj 标程 标答 标准 题解 正解 答案"},
	{own, "my mine me wode 我的 待测"},
	{usual, "sol soln solution solve main fast candidate smart optimized optimal opt efficient youhua 优化"},
	{generator, "data rand random rnd make maker mk mkd mkdt input inputs testcase testcases shuju suiji zao sinh 数据 随机 随机数"},
	{other, "stress duipai pai compare comparer cmp diff judge tester run runner 对拍"},
	{scratch, "test tests code prog program ceshi daima 测试 代码 程序"},
}

// helperFolders are where people keep a brute force and a generator, away from their solutions.
var helperFolders = strings.Fields("stress stresstest stresstests stresstesting duipai dp pai 对拍 test tests testing tools gen brute")

// rowOf has the row of each role word.
var rowOf = func() map[string]int {
	rows := map[string]int{}
	for row, entry := range roleWords {
		for word := range strings.FieldsSeq(entry.words) {
			rows[word] = row
		}
	}
	return rows
}()

var (
	wordPattern = lazy.Regexp(`\p{Han}+|\d+|\p{Lu}+\p{Ll}*|\p{L}[\p{Ll}]*`)
	// problemID matches names such as A, B2, 1008, P1234 and CF1194G.
	problemID = lazy.Regexp(`^([a-z]\d*|[a-z]*\d{3,}[a-z]?\d?)$`)
)

// Words splits a name at separators, digits and capitals, into lower case.
func Words(name string) []string {
	words := wordPattern().FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// Key is a problem's name, whatever its case and separators.
func Key(name string) string { return strings.Join(Words(name), "") }

// parseName splits a file's stem into its role and the rest, such as A_brute and
// ansd. isStem tells whether another file has a stem, which lets a role be cut off a word.
func parseName(stem string, isStem func(string) bool) (_ kind, rest []string) {
	best := len(roleWords)
	for _, word := range Words(stem) {
		for _, part := range unglue(word, isStem) {
			if row, isRole := rowOf[part]; isRole {
				best = min(best, row)
			} else {
				rest = append(rest, part)
			}
		}
	}
	if best == len(roleWords) {
		return plain, rest
	}
	return roleWords[best].kind, rest
}

// unglue splits a word such as makedata or agen in two, if both halves mean something.
func unglue(word string, isStem func(string) bool) []string {
	isRole := func(part string) bool {
		_, found := rowOf[part]
		return found
	}
	if isRole(word) {
		return []string{word}
	}
	hasNoSpaces := strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	for i := range word {
		left, right := word[:i], word[i:]
		if i > 0 && (isRole(left) && (isRole(right) || isStem(right) || hasNoSpaces) || isRole(right) && (isStem(left) || hasNoSpaces)) {
			return slices.Concat(unglue(left, isStem), unglue(right, isStem))
		}
	}
	return []string{word}
}
