package values

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"
)

// A copy must keep what points at what: a pointer to a slice's element, or to a field as in
// container/list, has to lead into the copy of that slice or struct. Libraries copy each
// pointer's target apart, so this copies whole blocks of memory and then moves the pointers.

// block is the memory that a pointer or a slice refers to, as a slice.
type block struct{ reflect.Value }

func blockOf(v reflect.Value) block {
	if v.Kind() == reflect.Pointer {
		return block{reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), 1)}
	}
	return block{reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), v.Len())}
}

func (b block) start() uintptr { return b.Pointer() }
func (b block) end() uintptr   { return b.Pointer() + uintptr(b.Len())*b.Type().Elem().Size() }

// clone copies the block's own bytes, and nothing that they point to.
func (b block) clone() block {
	copied := reflect.MakeSlice(b.Type(), b.Len(), b.Len())
	reflect.Copy(copied, b.Value)
	return block{copied}
}

// untouchable lists the packages whose objects never change, or are in use elsewhere.
var untouchable = []string{"context", "database", "internal", "log", "os", "reflect", "regexp", "testing", "time", "unique"}

// isUntouchable is true of a pointer that is never followed. Errors are among them, as they are known by their identity.
func isUntouchable(pointer reflect.Type) bool {
	top, _, _ := strings.Cut(pointer.Elem().PkgPath(), "/")
	isObject := pointer.Elem().Kind() == reflect.Struct && pointer.Elem() != reflect.TypeFor[time.Time]()
	return isObject && slices.Contains(untouchable, top) || pointer.Implements(reflect.TypeFor[error]()) || pointer.Elem().Size() == 0
}

// eachReference visits the pointers, slices, maps and interfaces that lie in an addressable value, and are not nil.
func eachReference(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			eachReference(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), visit) // settable even if unexported
		}
	case reflect.Array:
		eachElement(v, visit)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		if !v.IsNil() && (v.Kind() != reflect.Pointer || !isUntouchable(v.Type())) {
			visit(v)
		}
	}
}

func eachElement(list reflect.Value, visit func(reflect.Value)) {
	if kind := list.Type().Elem().Kind(); kind > reflect.Complex128 && kind != reflect.String {
		for i := range list.Len() {
			eachReference(list.Index(i), visit)
		}
	}
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// memory is all that can be reached from a value.
type memory struct {
	blocks []block
	maps   []reflect.Value
}

// reachable walks from an addressable value. It asks stopAt about every pointer, each time that it meets it.
func reachable(root reflect.Value, stopAt func(pointer reflect.Value) bool) (m memory) {
	type extent struct {
		place
		length int
	}
	seen := map[extent]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		if v.Kind() == reflect.Interface {
			eachReference(addressable(v.Elem()), visit)
			return
		}
		at := extent{place: place{v.Pointer(), v.Type()}}
		if v.Kind() == reflect.Slice {
			at.length = v.Len()
		}
		if v.Kind() == reflect.Pointer && stopAt(v) || seen[at] {
			return
		}
		seen[at] = true
		if v.Kind() != reflect.Map {
			m.blocks = append(m.blocks, blockOf(v))
			return
		}
		m.maps = append(m.maps, addressable(v))
		for key, value := range v.Seq2() {
			eachReference(addressable(key), visit)
			eachReference(addressable(value), visit)
		}
	}
	eachReference(root, visit)
	for i := 0; i < len(m.blocks); i++ {
		eachElement(m.blocks[i].Value, visit)
	}
	return m
}

// outermost sorts the blocks, and leaves out those that are empty or lie within another.
func outermost(blocks []block) (outer []block) {
	slices.SortFunc(blocks, func(a, b block) int { return cmp.Or(cmp.Compare(a.start(), b.start()), cmp.Compare(b.end(), a.end())) })
	for _, b := range blocks {
		if b.end() > b.start() && (outer == nil || b.end() > outer[len(outer)-1].end()) {
			outer = append(outer, b)
		}
	}
	return outer
}

// mover points references at the copies of what they refer to.
type mover struct {
	from, to []block
	maps     map[uintptr]reflect.Value
}

// copyInPlace makes an addressable value a deep copy of itself, apart from the pointers to keep.
func copyInPlace(root reflect.Value, keep func(pointer reflect.Value) bool) {
	m := mover{from: outermost(reachable(root, keep).blocks), maps: map[uintptr]reflect.Value{}}
	for _, b := range m.from {
		m.to = append(m.to, b.clone())
	}
	eachReference(root, m.move)
	for _, b := range m.to {
		eachElement(b.Value, m.move)
	}
}

// copyOf returns where a block lies among the copies, or nil.
func (m *mover) copyOf(b block) unsafe.Pointer {
	i, _ := slices.BinarySearchFunc(m.from, b.end(), func(outer block, end uintptr) int { return cmp.Compare(outer.end(), end) })
	if i == len(m.from) || m.from[i].start() > b.start() || b.start() == b.end() {
		return nil
	}
	return unsafe.Add(m.to[i].UnsafePointer(), b.start()-m.from[i].start())
}

func (m *mover) move(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		v.Set(m.moved(v.Elem()))
	case reflect.Map:
		copied, known := m.maps[v.Pointer()]
		if !known {
			copied = reflect.MakeMapWithSize(v.Type(), v.Len())
			m.maps[v.Pointer()] = copied
			for key, value := range v.Seq2() {
				copied.SetMapIndex(m.moved(key), m.moved(value))
			}
		}
		v.Set(copied.Convert(v.Type()))
	case reflect.Pointer:
		if address := m.copyOf(blockOf(v)); address != nil {
			v.Set(reflect.NewAt(v.Type().Elem(), address))
		}
	case reflect.Slice:
		if address := m.copyOf(blockOf(v)); address != nil {
			v.Set(reflect.SliceAt(v.Type().Elem(), address, v.Len()))
		} else { // it is empty, but an append would write to its spare room
			v.SetCap(v.Len())
		}
	}
}

func (m *mover) moved(v reflect.Value) reflect.Value {
	v = addressable(v)
	eachReference(v, m.move)
	return v
}
