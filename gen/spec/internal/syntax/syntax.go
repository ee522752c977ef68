// Package syntax parses a spec, analyzes it, and evaluates its expressions.
package syntax

import "math"

// The limits, all stated in docs/spec.md.
const (
	maxSpecBytes = 64 << 10
	maxNesting   = 32         // of blocks, and of the parts of one expression
	MaxValues    = 30_000_000 // numbers, characters and repetitions in one input
	maxPlaces    = 18
	maxPieces    = 64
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
	// Ambiguous means that a drawn text might be read in another way than it was drawn.
	Ambiguous bool
	// HasActions means that what a line may be can depend on the lines before it, through a counter or bag.
	HasActions bool
	// GuessedLines are those that end in the comment "# guessed".
	GuessedLines []int
	needsMemory  bool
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
	Action       *Action
}

// Action changes a counter or a bag, and prints nothing.
type Action struct {
	Kind   ActionKind
	Target *Field
	Value  *Expr
	Source string
}

// ActionKind is what an action does.
type ActionKind uint8

// The kinds of action.
const (
	Set ActionKind = iota
	Empty
	Put
	Take
)

// Item is a field or, if that is nil, one literal token.
type Item struct {
	Field   *Field
	Literal string
	Glued   bool // no blank comes before it
}

// Condition is one of the parts that "and" joins in a require line.
type Condition struct {
	*Expr
	Source string
}

// Kind is what a name stands for.
type Kind uint8

// The kinds of name. Only the first is part of the input.
const (
	IsPrinted Kind = iota
	IsIndex        // of an array or a loop
	IsCounter
	IsBag
	IsRepeats // the number of repetitions of an until loop
)

// Field is a name: mostly of a number or string, or of an array of them.
type Field struct {
	Place
	Name   string
	Kind   Kind
	Slot   int
	Block  *Block
	hidden bool // looking up its name does not find it

	Lo, Hi       *Expr // of the value, or of a string's length
	Step         int64
	Places       int // numbers are held multiplied by 10^Places
	FewestPlaces int // that a number may be written with
	Pad          int // the fewest digits before the point
	Prime        bool
	Members      []int64  // if set, the only values, in order
	Words        []string // if set, a value is a position among these, and is printed as that word
	Bag          *Field   // if set, a value is one of its members
	Where        []*Condition

	Letters    []rune     // a string's alphabet, simplest first
	ascii      [128]int32 // one more than each letter's position
	Pieces     []*Field   // if there are several, each with its alphabet and length
	Brackets   bool
	mayBeEmpty bool // an empty string here can be told from the next token

	Count      *Expr  // an array's length
	Index      *Field // an array's index, which starts at its Lo
	PerElement bool   // what an element may be depends on its place
	Distinct   bool
	Order      int  // 1 for asc, -1 for desc
	IsRow      bool // of a symmetric matrix

	HoldsTexts bool // of a bag

	facts
}

// IsString reports whether the field's values are made of letters.
func (f *Field) IsString() bool { return f.Letters != nil }

// IsNumber reports whether the field is a single number from a range or a set.
func (f *Field) IsNumber() bool {
	return f.Letters == nil && f.Count == nil && f.Words == nil && f.Bag == nil
}

// Unit is how the number 1 is held.
func (f *Field) Unit() int64 { return int64(math.Pow10(f.Places)) }

// Loop is a repeat or until line, with its block.
type Loop struct {
	Place
	Slot      int
	Count     *Expr    // nil for until
	Repeats   *Field   // for until: the number of repetitions, which the input does not print
	Sentinel  []string // nil for repeat and until eof
	Body      *Block
	Distinct  [][]*Field
	Bounded   bool // an until line gives bounds
	Index     *Field
	Graph     *Graph
	Polygon   *Polygon
	Symmetric *Field
	recalled  []*recalled
	Varies    bool // a size is drawn in its body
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
	Forest, Bipartite                      bool
}

// Polygon is what convex(x,y) promises.
type Polygon struct {
	X, Y      *Field
	Clockwise bool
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
