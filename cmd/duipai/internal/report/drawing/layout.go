package drawing

import (
	"math"
	"slices"
)

// layers hangs a tree from its first vertex, with each parent centred over its children.
func layers(n int, links []link) []point {
	const leafPitch, layerPitch = 0.7, 0.9
	places, seen, leaves := make([]point, n), make([]bool, n), 0.0
	distance := distances(n, links)
	var hang func(vertex int, depth float64)
	hang = func(vertex int, depth float64) {
		seen[vertex] = true
		var below []float64
		for child := range n {
			if distance[vertex][child] == 1 && !seen[child] {
				hang(child, depth+layerPitch)
				below = append(below, places[child].x)
			}
		}
		if below == nil {
			below, leaves = []float64{leaves}, leaves+leafPitch
		}
		places[vertex] = point{(below[0] + below[len(below)-1]) / 2, depth}
	}
	hang(0, 0)
	return places
}

// springs places vertices about as far apart as they are in the graph, by stress majorization.
func springs(n int, links []link) []point {
	const rounds, leastGap = 200, 0.85
	distance, places := distances(n, links), make([]point, n)
	for i := range places {
		// The radius varies, since a symmetric start would stay symmetric.
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		places[i] = point{x, y}.times(2 + math.Sin(float64(7*i))/2)
	}
	if n == 1 {
		return places
	}
	for range rounds {
		for i := range places {
			var sum point
			var weights float64
			for j, d := range distance[i] {
				if i != j {
					wanted := places[j].plus(places[i].minus(places[j]).unit().times(d))
					sum, weights = sum.plus(wanted.times(1/(d*d))), weights+1/(d*d)
				}
			}
			places[i] = sum.times(1 / weights)
		}
	}
	// A dense graph ends up crowded, so it is enlarged.
	gap := leastGap
	for i := range places {
		for j := range i {
			gap = min(gap, places[i].minus(places[j]).length())
		}
	}
	for i := range places {
		places[i] = places[i].times(min(leastGap/gap, 3))
	}
	return places
}

// distances counts the edges between any two vertices. Those with no path are a little further than any with one.
func distances(n int, links []link) [][]float64 {
	distance := make([][]float64, n)
	for i := range distance {
		distance[i] = slices.Repeat([]float64{math.Inf(1)}, n)
	}
	for _, l := range links {
		distance[l.from][l.to], distance[l.to][l.from] = 1, 1
	}
	for via := range n {
		distance[via][via] = 0
		for i := range n * n {
			distance[i/n][i%n] = min(distance[i/n][i%n], distance[i/n][via]+distance[via][i%n])
		}
	}
	longest := 1.0
	for _, d := range slices.Concat(distance...) {
		if !math.IsInf(d, 1) {
			longest = max(longest, d)
		}
	}
	for i := range n * n {
		distance[i/n][i%n] = min(distance[i/n][i%n], longest+0.5)
	}
	return distance
}
