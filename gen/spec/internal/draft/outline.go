package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// outline is what prose says of a layout. One small sample can be read in many ways, and this decides among them.
type outline struct {
	cases          bool // the input is a count and that many cases
	tables, arrays int  // at least
}

const countedBy = `(?:\b|[^\w\s])\d?[a-zA-Z](?: ?[-+] ?1)? ?`

var (
	casesPhrase = lazy.Regexp(`(?i)number of test ?cases|数据组数|组(?:测试)?数据`)
	tablePhrase = lazy.Regexp(countedBy + `(?: (?:following |subsequent )?lines|行)`)
	arrayPhrase = lazy.Regexp(countedBy + `(?: (?:[a-z-]+ )?(?:integers|numbers)|个\S{0,3}数)`)
)

func outlineOf(sentences []string) outline {
	// Prose may mention one table twice, but then with the same count.
	distinctMatches := func(pattern *regexp.Regexp) int {
		return len(slices.Compact(slices.Sorted(slices.Values(pattern.FindAllString(strings.Join(sentences, "\n"), -1)))))
	}
	return outline{slices.ContainsFunc(sentences, casesPhrase().MatchString), distinctMatches(tablePhrase()), distinctMatches(arrayPhrase())}
}

// distance is a cost for each part of the outline that a layout lacks.
func (o outline) distance(nodes []*node) (cost float64) {
	const casesCost, partCost = 5, 2.5
	loops, arrays := map[*node]bool{}, 0
	for _, p := range places(nodes) {
		for _, loop := range p.loops {
			loops[loop] = true
		}
		if p.count != nil {
			arrays++
		}
	}
	if o.cases && (len(nodes) != 2 || nodes[1].count == nil) {
		cost += casesCost
	}
	return cost + partCost*float64(max(o.tables-len(loops), 0)+max(o.arrays-arrays, 0))
}
