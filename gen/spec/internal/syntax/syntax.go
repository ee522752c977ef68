// Package syntax parses a spec, analyzes it, and evaluates its expressions.
package syntax

import "math"

// The limits, all stated in docs/spec.md.
const (
	maxSpecBytes = 64 << 10
	maxNesting   = 32         // of blocks, and of the parts of one expression
	MaxValues    = 30_000_000 // numbers, characters and repetitions in one input
	maxPlaces    = 18
	maxLetters   = 1 << 16

	// These stand in for the limit that an until line does not give.
	openRows  = 100_000
	openTests = 100 // if its block has sizes
)

// Spec is a parsed spec. It does not change, so goroutines can share it.
type Spec struct {
	Name   string
	Root   *Block
	Fields []*Field // by slot
	totals []*Total // by slot
	Loops  []*Loop  // by slot
	Floor  []int64  // the least of each field
	// ambiguous means that a drawn text might be read in another way than it was drawn.
	Ambiguous bool
}

// Place is a position in the description.
type Place struct{ Line, column int }

// Block is a run of lines at one indentation, or one alternative.
type Block struct {
	Parent     *Block
	Loop       *Loop // the loop whose body this is, if any
	optional   bool  // it is an alternative
	Statements []Statement
	totals     []*Total // those that start afresh with the block
}

// Within reports whether b is outer or lies inside it.
func (b *Block) Within(outer *Block) bool {
	for ; b != nil; b = b.Parent {
		if b == outer {
			return true
		}
	}
	return false
}

// NearestLoop returns the innermost loop around the block, or nil.
func (b *Block) NearestLoop() *Loop {
	for b.Loop == nil && b.Parent != nil {
		b = b.Parent
	}
	return b.Loop
}

// Statement has one of its parts set.
type Statement struct {
	Place
	Items        []Item
	Loop         *Loop
	Alternatives []*Block
	Require      *Condition
}

// Item is a field or, if that is nil, one literal token.
type Item struct {
	Field   *Field
	Literal string
}

// Condition is one of the parts that "and" joins in a require line.
type Condition struct {
	*Expr
	Source string
}

// Field is a named number or string, or an array of them, or an array's index.
type Field struct {
	Place
	Name   string
	Slot   int
	Block  *Block
	Lo, Hi *Expr // of the value, or of a string's length
	Step   int64
	Places int // numbers are held multiplied by 10^places

	Letters    []rune     // a string's alphabet, simplest first
	ascii      [128]int32 // one more than each letter's position
	endsLine   bool
	Count      *Expr  // an array's length
	Index      *Field // an array's index, which starts at its lo
	IsIndex    bool
	hidden     bool // no expression can name it
	PerElement bool // the bounds use the index
	Distinct   bool
	Order      int // 1 for asc, -1 for desc

	facts
}

func (f *Field) IsString() bool { return f.Letters != nil }
func (f *Field) IsNumber() bool { return f.Letters == nil && f.Count == nil }

// Unit is how the number 1 is held.
func (f *Field) Unit() int64 { return int64(math.Pow10(f.Places)) }

// Loop is a repeat or until line, with its block.
type Loop struct {
	Place
	Slot     int
	Count    *Expr    // nil for until
	Repeats  *Field   // for until: the number of repetitions, which the input does not print
	Sentinel []string // nil for repeat and until eof
	Body     *Block
	Distinct [][]*Field
	Graph    *Graph
	Varies   bool // a size is drawn in its body
}

// Times is the number of repetitions, of either kind of loop.
func (l *Loop) Times() *Expr {
	if l.Count != nil {
		return l.Count
	}
	return &Expr{Op: OpVariable, Field: l.Repeats}
}

// Graph is what tree(u,v) or graph(u,v) promises.
type Graph struct {
	U, V                                   *Field
	Lo, Hi                                 *Expr // the vertices
	Tree, Simple, Connected, Directed, Dag bool
}

// Total is a call of sum, count, min or max over all the values of a name.
type Total struct {
	Slot    int
	Op      Op
	Home    *Block
	Wanted  *Expr // the number or letter that count looks for
	sources []*Field
	Lo, Hi  *Expr // limits that are known before its first value is drawn
}

// Feed is what a field adds to a total.
type Feed struct {
	*Total
	Term *Expr
}
