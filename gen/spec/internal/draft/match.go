package draft

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// row is a line of a sample that is not blank.
type row struct {
	tokens []string
	number int
}

// binding is a list of the integers read so far, latest first.
type binding struct {
	field *field
	value float64
	next  *binding
}

func (b *binding) lookUp(f *field) float64 {
	for ; b != nil; b = b.next {
		if b.field == f {
			return b.value
		}
	}
	return math.NaN()
}

// cursor is a position in one sample.
type cursor struct {
	sample string
	rows   []row
	known  *binding
}

func newCursor(sample Sample) cursor {
	c := cursor{sample: sample.Name}
	for i, line := range strings.Split(strings.TrimPrefix(sample.Text, "\uFEFF"), "\n") {
		tokens := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' })
		if len(tokens) > 0 {
			c.rows = append(c.rows, row{tokens, i + 1})
		}
	}
	return c
}

// sighting is what a field or an open line read once, and the integers known by then.
type sighting struct {
	tokens []string
	known  *binding
}

// matcher reads samples by a layout, with no regard to ranges.
type matcher struct {
	fields map[*field][]sighting // recorded unless nil
	open   map[*node][]sighting
	// repeats has the most repetitions of each loop, and is recorded with fields.
	repeats map[*node]int
	work    int

	failed *node // the line that could not be read; nil if the sample goes on after the layout
	at     cursor
}

func newMatcher() *matcher {
	return &matcher{fields: map[*field][]sighting{}, open: map[*node][]sighting{}, repeats: map[*node]int{}}
}

// readAll reports whether the layout reads each sample to its end.
func (m *matcher) readAll(nodes []*node, samples []cursor) bool {
	for _, c := range samples {
		if !m.block(nodes, &c) {
			return false
		}
		if len(c.rows) > 0 {
			return m.fail(nil, &c)
		}
	}
	return true
}

func (m *matcher) fail(n *node, c *cursor) bool {
	m.failed, m.at = n, *c
	return false
}

func (c cursor) String() string {
	if len(c.rows) == 0 {
		return "the end of " + c.sample
	}
	return fmt.Sprintf("line %d of %s, %.40q", c.rows[0].number, c.sample, strings.Join(c.rows[0].tokens, " "))
}

func (m *matcher) block(nodes []*node, c *cursor) bool {
	for _, n := range nodes {
		if n.isLoop() && !m.loop(n, c) || !n.isLoop() && !m.line(n, c) {
			return false
		}
	}
	return true
}

func (m *matcher) loop(n *node, c *cursor) bool {
	count := len(c.rows)
	if n.count != nil {
		var ok bool
		count, ok = n.count.size(c.known)
		if !ok || count > len(c.rows) {
			return m.fail(n, c)
		}
	}
	known := c.known
	for i := range count {
		if n.count == nil && len(c.rows) == 0 {
			break
		}
		if n.sentinel != "" && strings.Join(c.rows[0].tokens, " ") == n.sentinel {
			c.rows = c.rows[1:]
			return true
		}
		if !m.block(n.body, c) {
			return false
		}
		c.known = known
		if m.fields != nil {
			m.repeats[n] = max(m.repeats[n], i+1)
		}
	}
	return n.sentinel == "" || m.fail(n, c)
}

func (m *matcher) line(n *node, c *cursor) bool {
	m.work++
	if len(n.fields) == 1 && n.fields[0].count != nil && !n.open && n.fields[0].count.value(c.known) == 0 {
		return true // an empty array, whose blank line is not among the rows
	}
	if len(c.rows) == 0 {
		return m.fail(n, c)
	}
	tokens, shape := c.rows[0].tokens, n
	for _, alternative := range n.alternatives {
		if alternative.tag == c.rows[0].tokens[0] {
			tokens, shape = tokens[1:], alternative
		}
	}
	if n.open {
		m.work++
		m.open[n] = append(m.open[n], sighting{tokens, c.known})
	} else if !m.values(shape.fields, tokens, c) {
		return m.fail(n, c)
	}
	c.rows = c.rows[1:]
	return true
}

func (m *matcher) values(fields []*field, tokens []string, c *cursor) bool {
	for _, f := range fields {
		m.work++
		count, ok := 1, true
		if f.count != nil {
			count, ok = f.count.size(c.known)
		}
		if !ok || count > len(tokens) {
			return false
		}
		if f.length != nil && f.length.value(c.known) != float64(utf8.RuneCountInString(tokens[0])) {
			return false
		}
		if m.fields != nil {
			m.fields[f] = append(m.fields[f], sighting{tokens[:count], c.known})
		}
		if f.isSingle() {
			c.known = bind(f, tokens[0], c.known)
		}
		tokens = tokens[count:]
	}
	return len(tokens) == 0
}

func bind(f *field, token string, known *binding) *binding {
	value, ok := integer(token)
	if !ok {
		return known
	}
	return &binding{f, float64(value), known}
}

// integer reads a token that a spec would take for one: it has no plus sign or leading zero.
func integer(token string) (int64, bool) {
	digits := strings.TrimPrefix(token, "-")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || digits[0] == '0' && token != "0" {
		return 0, false
	}
	value, err := strconv.ParseInt(token, 10, 64)
	return value, err == nil
}
