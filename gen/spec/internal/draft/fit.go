package draft

import (
	"cmp"
	"math"
	"slices"
)

// The price of each part of a layout. The search takes the cheapest layout that reads the
// samples, so a part costs more the rarer it is in problems, and the more it could explain by chance.
const (
	valueCost       = 1.0
	arrayCost       = 2.1
	loopCost        = 0.95
	constantCost    = 3.5 // of a count that no value gives
	alternativeCost = 0.8
	mixtureCost     = 3.0 // of a column that holds both numbers and words
	sentinelCost    = 2.2
	endCost         = 11.0
)

const (
	maxCounters     = 10 // of the values in scope, how many are tried as a count
	maxSingleValues = 12 // on one line
	maxTags         = 8
)

// option is a line or a loop that could come next, or a count for one.
type option struct {
	*node
	size *expr
	cost float64
}

func cheapestFirst(options []option) []option {
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	return options
}

// counts lists the usual counts over the values in scope. Those that come first in it win a tie.
func counts(scope []*field) []option {
	var all []option
	scope = scope[:min(len(scope), maxCounters)]
	for i, f := range scope {
		add := func(cost float64, e *expr) { all = append(all, option{size: e, cost: cost + 0.01*float64(i)}) }
		n := nameOf(f)
		twice, power := apply("*", number(2), n), apply("^", number(2), n)
		add(0, n)
		add(0.7, n.plus(-1))
		add(1.6, n.plus(1))
		add(1.6, twice)
		for _, e := range []*expr{twice.plus(-1), twice.plus(1), apply("*", number(3), n), power, power.plus(-1), apply("*", n, n)} {
			add(2.6, e)
		}
		for _, other := range scope[:min(i, 3)] {
			add(4.5, apply("+", nameOf(other), n))
			add(2.8, apply("*", nameOf(other), n))
		}
	}
	return cheapestFirst(all)
}

// fitRows lists the shapes of a line that read all the rows, cheapest first.
func fitRows(rows []sighting, scope []*field, allowTags bool) []option {
	narrowest, widest := math.MaxInt, 0
	for _, r := range rows {
		narrowest, widest = min(narrowest, len(r.tokens)), max(widest, len(r.tokens))
	}
	var shapes []option
	if narrowest == widest && widest <= maxSingleValues {
		shapes = append(shapes, singleValues(rows, widest))
	}
	if narrowest == widest && widest > 4 {
		shapes = append(shapes, option{node: &node{fields: []*field{{count: number(widest)}}}, cost: arrayCost + constantCost + 1})
	}
	for leading := 0; leading <= min(narrowest, 3) && leading+1 < widest; leading++ {
		for _, shape := range arraysAfter(singleValues(rows, leading), rows, scope) {
			if narrowest == widest { // a count that never varies may well be chance
				shape.cost += 0.6 + 2*(shape.cost-arrayCost)
			}
			shapes = append(shapes, shape)
		}
	}
	if len(shapes) == 0 && allowTags {
		return tagged(rows, scope)
	}
	return cheapestFirst(shapes)
}

func singleValues(rows []sighting, count int) option {
	shape := option{node: &node{}}
	for column := range count {
		shape.fields = append(shape.fields, &field{})
		shape.cost += valueCost
		isNumber := func(r sighting) bool { return isDigit(r.tokens[column][len(r.tokens[column])-1]) }
		if slices.ContainsFunc(rows, func(r sighting) bool { return isNumber(r) != isNumber(rows[0]) }) {
			shape.cost += mixtureCost
		}
	}
	return shape
}

// arraysAfter lists the lines that end in an array, after some single values.
func arraysAfter(start option, rows []sighting, scope []*field) []option {
	const most = 3
	var shapes []option
	leading := len(start.fields)
	for _, count := range counts(slices.Concat(start.fields, scope)) {
		fits := func(r sighting) bool {
			for i, f := range start.fields {
				r.known = bind(f, r.tokens[i], r.known)
			}
			return count.size.value(r.known) == float64(len(r.tokens)-leading)
		}
		if len(shapes) < most && every(rows, fits) {
			line := &node{fields: append(slices.Clip(start.fields), &field{count: count.size})}
			shapes = append(shapes, option{node: line, size: count.size, cost: 2*start.cost + arrayCost + count.cost})
		}
	}
	return shapes
}

// tagged fits queries, whose first token says what follows.
func tagged(rows []sighting, scope []*field) []option {
	byTag := map[string][]sighting{}
	var tags []string
	for _, r := range rows {
		tag := r.tokens[0]
		if byTag[tag] == nil {
			tags = append(tags, tag)
		}
		byTag[tag] = append(byTag[tag], sighting{r.tokens[1:], r.known})
	}
	// Unless tags repeat, any lines at all would pass for queries.
	if len(tags) > maxTags || len(tags) == len(rows) && len(tags) > 3 {
		return nil
	}
	slices.Sort(tags)
	shape := option{node: &node{}}
	if len(tags) == len(rows) {
		shape.cost = mixtureCost
	}
	for _, tag := range tags {
		shapes := fitRows(byTag[tag], scope, false)
		value, numeric := integer(tag)
		if len(shapes) == 0 || numeric && (value < 0 || value > maxTags) {
			return nil
		}
		shapes[0].tag = tag
		shape.alternatives = append(shape.alternatives, shapes[0].node)
		shape.cost += alternativeCost + shapes[0].cost/2
	}
	return []option{shape}
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
