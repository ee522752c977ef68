package draw

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
	"github.com/duipai/duipai/gen/internal/prime"
)

// habit is a technique that has a known worst case.
type habit uint8

const (
	cppHashTable habit = 1 << iota
	pythonDict
	pythonSet
	stringHash
	queueRelaxing
	disjointSets
	quicksort
	recursion
)

// signsOf only order the worst cases, so a wrong guess costs little.
var signsOf = map[habit]func() *regexp.Regexp{
	cppHashTable:  lazy.Regexp(`unordered_(multi)?(map|set)|hash_table`),
	pythonDict:    lazy.Regexp(`dict\b|Counter|= ?\{\}|\{\w+ ?:.* for `),
	pythonSet:     lazy.Regexp(`(^|[^\w.])set\(|\{\*`),
	stringHash:    lazy.Regexp(`(?i)hash|hsh|unsigned long long|uint64|\bu(ll|64)\b|\* ?(31|131|233|13331|base)\b`),
	queueRelaxing: lazy.Regexp(`(?i)spfa|bellman|dijkstra|queue|deque|heapq`),
	disjointSets:  lazy.Regexp(`(?i)dsu|union|unite|merge|\b(find|get|root|getfa?|find_?set)\(`),
	quicksort:     lazy.Regexp(`(?i)q(uick)?_?s(ort|elect)|pivot|partition|Arrays\.sort`),
	recursion:     lazy.Regexp(`(?i)dfs|recurs|@(lru_)?cache`),
}

// hints is what the solvers' sources spell.
type hints struct {
	habits   habit
	numbers  []int64 // those most likely to matter come more than once
	literals []string
}

const (
	mostSourceBytes = 256 << 10
	mostSpelled     = 64 // numbers, and literals
)

var (
	numberPattern  = lazy.Regexp(`\b(0[xX][\da-fA-F]+|\d[\d_']*(?:\.\d+)?(?:[eE]\+?\d+)?)[uUlL]*(?: ?(<<|\*\*) ?(\d+))?\)?(?: ?([-+]) ?(\d+)\b)?`)
	literalPattern = lazy.Regexp(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`)
)

func scanSources(sources []string) (h hints) {
	numbers, literals := map[int64]bool{}, map[string]bool{}
	for _, source := range sources {
		source = source[:min(len(source), mostSourceBytes)]
		for habit, signs := range signsOf {
			if signs().MatchString(source) {
				h.habits |= habit
			}
		}
		for _, parts := range numberPattern().FindAllStringSubmatch(source, -1) {
			if number := spelledNumber(parts); number > 4 && len(numbers) < mostSpelled {
				numbers[number] = true
			}
		}
		for _, parts := range literalPattern().FindAllStringSubmatch(source, -1) {
			for word := range strings.FieldsSeq(cmp.Or(parts[1], parts[2])) {
				if len(literals) < mostSpelled {
					literals[word] = true
				}
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(numbers)) {
		h.numbers = append(h.numbers, number)
		if number > 1000 && prime.Is(number) { // probably a modulus
			h.numbers = append(h.numbers, number, number, number)
		}
	}
	h.literals = slices.Sorted(maps.Keys(literals))
	return h
}

// spelledNumber works out the likes of 1e9+7, 10**9+7 and (1<<20)-1. It is 0 for one that does not fit.
func spelledNumber(parts []string) int64 {
	digits := strings.NewReplacer("_", "", "'", "").Replace(parts[1])
	number, err := strconv.ParseInt(digits, 0, 64)
	if err != nil || parts[2] != "" {
		decimal, _ := strconv.ParseFloat(digits, 64)
		exponent, _ := strconv.Atoi(parts[3])
		switch parts[2] {
		case "<<":
			decimal = math.Ldexp(decimal, exponent)
		case "**":
			decimal = math.Pow(decimal, float64(exponent))
		}
		if decimal >= math.MaxInt64 {
			return 0
		}
		number = int64(decimal)
	}
	addend, _ := strconv.ParseInt(parts[4]+parts[5], 10, 32)
	return number + addend
}
