package read

import (
	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Member tags the node of a value that was taken from a bag. The node cannot be edited. Its
// Value is that of the node of the put behind it, so that it follows an edit of what was put.
type Member struct{ Token string }

type putKey struct {
	bag    *syntax.Field
	member int64
}

func (r *Reader) action(st *syntax.Statement) bool {
	a := st.Action
	if !r.Do(a) {
		if member, ok := r.Number(a.Value); ok && a.Kind == syntax.Take {
			return r.fail(r.lineStart, "%s is not in %s, so it cannot be taken (line %d of the spec)", syntax.Quote(r.ShowMember(a.Target, member)), a.Target.Name, st.Line)
		}
		return r.fail(r.lineStart, "%s has no value that fits in 64 bits (line %d of the spec)", a.Source, st.Line)
	}
	if r.Recording && a.Kind == syntax.Put {
		if r.latestPut == nil {
			r.latestPut = map[putKey]int64{}
		}
		member, _ := r.Number(a.Value)
		r.puts++
		r.latestPut[putKey{a.Target, member}] = r.puts
		r.nodes = append(r.nodes, &choice.Node{Kind: choice.Opaque, Value: r.puts, Tag: a})
	}
	return true
}

// MemberOf returns what stands for a token in a bag, if the bag holds it.
func MemberOf(s *syntax.State, bag *syntax.Field, token string) (member int64, held bool) {
	if bag.HoldsTexts {
		member = s.Intern(token)
	} else if number, wellFormed, fits := parseDecimal(token, 0); wellFormed && fits {
		member = number
	} else {
		return 0, false
	}
	return member, s.Bags[bag.Slot].Holds(member)
}

func (r *Reader) member(e element, token string) bool {
	bag := e.f.Bag
	member, held := MemberOf(&r.State, bag, token)
	if !held {
		return r.fail(r.token, "%s is %s, which is not in %s", e, syntax.Quote(token), bag.Name)
	}
	if r.Recording {
		r.nodes = append(r.nodes, &choice.Node{Kind: choice.Opaque, Value: r.latestPut[putKey{bag, member}], Tag: Member{token}})
	}
	return r.AddMember(e.f, member) || r.dividesByZero(e)
}
