package spec

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// place is a position in the description.
type place struct{ line, column int }

// block is a run of lines at one indentation, or one alternative.
type block struct {
	parent     *block
	loop       *loop // the loop whose body this is, if any
	optional   bool  // it is an alternative
	statements []statement
	totals     []*total // those that start afresh with the block
}

// within reports whether b is outer or lies inside it.
func (b *block) within(outer *block) bool {
	for ; b != nil; b = b.parent {
		if b == outer {
			return true
		}
	}
	return false
}

// statement has one of its parts set.
type statement struct {
	place
	items        []item
	loop         *loop
	alternatives []*block
	require      *condition
}

// item is a field or, if that is nil, one literal token.
type item struct {
	field   *field
	literal string
}

// condition is one of the parts that "and" joins in a require line.
type condition struct {
	*expr
	source string
}

// field is a named number or string, or an array of them, or an array's index.
type field struct {
	place
	name   string
	slot   int
	block  *block
	lo, hi *expr // of the value, or of a string's length
	step   int64
	places int // numbers are held multiplied by 10^places

	letters    []rune         // a string's alphabet, simplest first
	leaves     []*choice.Node // one for each letter, shared by all records
	ascii      [128]int32     // one more than each letter's position
	endsLine   bool
	count      *expr  // an array's length
	index      *field // an array's index, which starts at its lo
	isIndex    bool
	perElement bool // the bounds use the index
	distinct   bool
	order      int // 1 for asc, -1 for desc

	size    bool     // it ramps up
	counts  bool     // a length or a vertex range is made from it
	ranges  bool     // it is the range of an index
	indexes []*field // the names of which it may be an index
	shares  bool     // it shares a limit with later sizes
	opens   bool     // it is the lower bound of a later field
	least   int64    // its lower bound when all earlier names are at theirs
	checks  []*expr  // what must hold, and can be told, once it is drawn
	feeds   []feed   // the totals that it adds to
	capped  []feed   // the limited sums in whose terms it appears
}

func (f *field) pointsAt(count *field) bool { return slices.Contains(f.indexes, count) }
func (f *field) isString() bool             { return f.letters != nil }
func (f *field) isNumber() bool             { return f.letters == nil && f.count == nil }

// loop is a repeat or until line, with its block.
type loop struct {
	place
	slot     int
	count    *expr    // nil for until
	sentinel []string // nil for repeat and until eof
	body     *block
	distinct [][]*field
	graph    *graph
	varies   bool // a size is drawn in its body
}

// graph is what tree(u,v) or graph(u,v) promises.
type graph struct {
	u, v                                   *field
	lo, hi                                 *expr // the vertices
	tree, simple, connected, directed, dag bool
}

// total is a call of sum, count, min or max over all the values of a name.
type total struct {
	slot    int
	op      op
	home    *block
	wanted  *expr // the number or letter that count looks for
	sources []*field
	lo, hi  *expr // limits that are known before its first value is drawn
}

// feed is what a field adds to a total.
type feed struct {
	*total
	term *expr
}
