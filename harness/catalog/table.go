package catalog

import (
	"fmt"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

// problems is sorted by name.
var problems = []Problem{
	definition[input.Alphametic]{
		name: "alphametic", summary: "find the digits behind the letters of a base-N sum", manual: alphameticManual,
		gen: input.GenAlphametic, parse: input.ParseAlphametic, largest: 26,
		promise: alphameticPromise, beyondReference: alphameticBeyondReference, smaller: alphameticSmaller,
		naive: func(a input.Alphametic) string { return alphameticAnswer(reference.Alphametic(a.X, a.Y, a.Z)) },
		pruned: []technique[input.Alphametic]{
			{"columns", func(a input.Alphametic) string { return alphameticAnswer(optimized.AlphameticColumns(a.X, a.Y, a.Z)) }},
		},
	}.problem(),
	definition[input.Bloxorz]{
		name: "bloxorz", summary: "roll a 1x1x2 block to the origin of an endless grid", manual: bloxorzManual,
		gen: input.GenBloxorz, parse: input.ParseBloxorz, largest: 100,
		naive: func(b input.Bloxorz) string { return bloxorzAnswer(b, reference.Bloxorz) },
		pruned: []technique[input.Bloxorz]{
			{"periodic", func(b input.Bloxorz) string { return bloxorzAnswer(b, optimized.BloxorzPeriodic) }},
		},
	}.problem(),
	definition[input.Buses]{
		name: "buses", summary: "explain an hour's bus arrivals with the fewest routes", manual: busesManual,
		gen: input.GenBuses, parse: input.ParseBuses, largest: 17,
		promise: busesPromise, beyondReference: busesBeyondReference, smaller: busesSmaller,
		naive: func(b input.Buses) string { return fmt.Sprintln(reference.Buses(b.Arrivals)) },
		pruned: []technique[input.Buses]{
			{"bound", func(b input.Buses) string { return fmt.Sprintln(optimized.BusesBound(b.Arrivals)) }},
		},
	}.problem(),
	definition[input.FloodIt]{
		name: "floodit", summary: "flood a board with one colour in the fewest moves", manual: floodItManual,
		gen: input.GenFloodIt, parse: input.ParseFloodIt, largest: 20,
		fair: floodItFair, beyondReference: floodItBeyondReference,
		naive: func(f input.FloodIt) string { return floodItAnswer(f, reference.FloodIt) },
		pruned: []technique[input.FloodIt]{
			{"frontier", func(f input.FloodIt) string { return floodItAnswer(f, optimized.FloodItFrontier) }},
			{"colours", func(f input.FloodIt) string { return floodItAnswer(f, optimized.FloodItColours) }},
		},
	}.problem(),
	definition[input.Knight]{
		name: "knight", summary: "take a knight past obstacles in the fewest jumps", manual: knightManual,
		gen: input.GenKnight, parse: input.ParseKnight, largest: 150, promise: knightPromise,
		naive: func(k input.Knight) string { return fmt.Sprintln(reference.Knight(k.Grid)) },
		pruned: []technique[input.Knight]{
			{"bfs", func(k input.Knight) string { return fmt.Sprintln(optimized.KnightBFS(k.Grid)) }},
		},
	}.problem(),
	definition[input.Mayan]{
		name: "mayan", summary: "clear a match-three board in exactly n moves", manual: mayanManual,
		gen: input.GenMayan, parse: input.ParseMayan, largest: 10, fair: mayanFair,
		naive: func(m input.Mayan) string { return mayanAnswer(m, reference.Mayan) },
		pruned: []technique[input.Mayan]{
			{"pruned", func(m input.Mayan) string { return mayanAnswer(m, optimized.MayanPruned) }},
		},
	}.problem(),
	definition[input.Milkweed]{
		name: "milkweed", summary: "count the weeks until a weed has taken a field", manual: milkweedManual,
		gen: input.GenMilkweed, parse: input.ParseMilkweed, largest: 100, promise: milkweedPromise,
		naive: func(m input.Milkweed) string { return fmt.Sprintln(reference.Milkweed(m.Field, m.X, m.Y)) },
		pruned: []technique[input.Milkweed]{
			{"bfs", func(m input.Milkweed) string { return fmt.Sprintln(optimized.MilkweedBFS(m.Field, m.X, m.Y)) }},
		},
	}.problem(),
	definition[input.PowerCows]{
		name: "powercows", summary: "reach a power of x in the fewest steps with two registers", manual: powercowsManual,
		gen: input.GenPowerCows, parse: input.ParsePowerCows, largest: 20000,
		beyondReference: powercowsBeyondReference, smaller: powercowsSmaller,
		naive: func(p input.PowerCows) string { return fmt.Sprintln(reference.PowerCows(p.Power)) },
		pruned: []technique[input.PowerCows]{
			{"idastar", func(p input.PowerCows) string { return fmt.Sprintln(optimized.PowerCowsIDAStar(p.Power)) }},
			{"astar", func(p input.PowerCows) string { return fmt.Sprintln(optimized.PowerCowsAStar(p.Power)) }},
		},
	}.problem(),
	definition[input.Rewrite]{
		name: "rewrite", summary: "turn one string into another in at most ten rewrites", manual: rewriteManual,
		gen: input.GenRewrite, parse: input.ParseRewrite, largest: 20, fair: rewriteFair,
		naive:  rewriteBy(reference.Rewrite),
		pruned: []technique[input.Rewrite]{{"bidirectional", rewriteBy(optimized.RewriteBidirectional)}},
	}.problem(),
	definition[input.Squares]{
		name: "squares", summary: "break every square of a matchstick grid with the fewest removals", manual: squaresManual,
		gen: input.GenSquares, parse: input.ParseSquares, largest: 12,
		beyondReference: squaresBeyondReference, smaller: squaresSmaller,
		naive: func(q input.Squares) string { return squaresAnswer(q, reference.Squares) },
		pruned: []technique[input.Squares]{
			{"idastar", func(q input.Squares) string { return squaresAnswer(q, optimized.SquaresIDAStar) }},
		},
	}.problem(),
	definition[input.Sudoku]{
		name: "sudoku", summary: "complete a sudoku for the highest score on a target", manual: sudokuManual,
		gen: input.GenSudoku, parse: input.ParseSudoku, largest: 64,
		fair: sudokuFair, beyondReference: sudokuBeyondReference, smaller: sudokuSmaller, zerosAreHard: true,
		naive: func(p input.Sudoku) string { return fmt.Sprintln(reference.Sudoku(p.Grid)) },
		pruned: []technique[input.Sudoku]{
			{"bitmask", func(p input.Sudoku) string { return fmt.Sprintln(optimized.SudokuBitmask(p.Grid)) }},
		},
	}.problem(),
	definition[input.Weather]{
		name: "weather", summary: "steer a rain cloud around festivals and droughts", manual: weatherManual,
		gen: input.GenWeather, parse: input.ParseWeather, largest: 365, fair: weatherFair,
		naive: func(w input.Weather) string { return weatherAnswer(w, reference.Weather) },
		pruned: []technique[input.Weather]{
			{"dfs", func(w input.Weather) string { return weatherAnswer(w, optimized.WeatherDFS) }},
			{"bfs", func(w input.Weather) string { return weatherAnswer(w, optimized.WeatherBFS) }},
		},
	}.problem(),
}

func rewriteBy(solve func(from, to string, rules [][2]string) (steps int, finished bool)) answerer[input.Rewrite] {
	return func(r input.Rewrite) string {
		steps, finished := solve(r.From, r.To, r.Rules)
		if !finished {
			return gaveUp
		}
		return rewriteAnswer(steps)
	}
}
