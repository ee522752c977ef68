package invariant

import "slices"

// profile is what the first cases show of a field.
type profile struct {
	field
	spread  spread
	several bool // it can have more than one value in a test
	isSize  bool // it says how long something is
}

// propose lists the properties worth checking. None bounds a size or a magnitude.
func propose(l layout, tests []test) (properties []property) {
	var profiles []profile
	for part := range l.parts {
		for _, f := range findFields(tests, part) {
			several := slices.ContainsFunc(tests, func(t test) bool { return len(f.values(t)) > 1 })
			profiles = append(profiles, profile{field: f, spread: spreadOf(tests, f), several: several, isSize: l.isCount(f)})
		}
		properties = append(properties, ofField(field{part: part, column: wholeLine}, distinct))
	}
	for i := range profiles {
		a := &profiles[i]
		properties = append(properties, ofField(a.field, distinct))
		if a.spread != (spread{}) {
			properties = append(properties, ofField(a.field, nonZero))
		}
		if a.column == everyToken {
			properties = append(properties, ofEachLine(a.part, distinct))
		}
		for _, b := range profiles[i+1:] {
			lengths := lengthProperties(*a, b, tests)
			a.isSize = a.isSize || len(lengths) > 0
			properties = append(properties, lengths...)
		}
	}
	return append(properties, pairProperties(profiles, tests)...)
}

func (l layout) isCount(f field) bool {
	return slices.ContainsFunc(l.parts, func(p part) bool { return p.extent == counted && p.header == f.part && p.token == f.column })
}

// lengthProperties ties a count to its list, which a generator that collects values in a set leaves to chance.
func lengthProperties(count, list profile, tests []test) []property {
	if count.several || list.column != everyToken {
		return nil
	}
	linesHaveLength := func(t test) bool {
		return ofEachLine(list.part, func(line []string) bool { return givesLength(count.values(t), line) })(t)
	}
	if !holdsInAll(linesHaveLength, tests) {
		return nil
	}
	return []property{linesHaveLength}
}

// pairProperties compares the fields that hold values of one sort.
func pairProperties(profiles []profile, tests []test) (properties []property) {
	isHeader := map[int]bool{}
	for _, p := range profiles {
		isHeader[p.part] = isHeader[p.part] || p.isSize
	}
	for i, a := range profiles {
		for j, b := range profiles[i+1:] {
			if a.isSize || b.isSize || a.part != b.part && (isHeader[a.part] || isHeader[b.part]) {
				continue
			}
			alike := a.spread.overlaps(b.spread)
			parallel := a.several && holdsInAll(ofFields(a.field, b.field, sameLength), tests)
			if alike {
				properties = append(properties, alikeProperties(a.field, b.field, parallel)...)
			}
			if parallel && j == 0 { // neighbours may be the halves of a point or an edge
				properties = append(properties, ofFields(a.field, b.field, distinctPairs))
				if alike {
					properties = append(properties, pointAndEdgeProperties(a.field, b.field, profiles[:i])...)
				}
			}
		}
	}
	return properties
}

func alikeProperties(a, b field, parallel bool) []property {
	properties := []property{ofFields(a, b, disjoint)}
	if parallel {
		properties = append(properties, ofFields(a, b, noLoops))
	}
	if a.part != b.part && a.column == 0 && b.column == 0 {
		properties = append(properties, ofFields(field{part: a.part, column: wholeLine}, field{part: b.part, column: wholeLine}, disjoint))
	}
	return properties
}

func pointAndEdgeProperties(a, b field, earlier []profile) []property {
	properties := []property{ofFields(a, b, distinctEdges), ofFields(a, b, noThreeInLine)}
	for _, vertices := range earlier {
		if !vertices.several {
			properties = append(properties, func(t test) bool { return connected(vertices.values(t), a.values(t), b.values(t)) })
		}
	}
	return properties
}

func sameLength(a, b []string) bool { return len(a) == len(b) }

func holdsInAll(holds property, tests []test) bool {
	return !slices.ContainsFunc(tests, func(t test) bool { return !holds(t) })
}
