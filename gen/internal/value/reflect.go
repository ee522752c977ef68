package value

import (
	"math"
	"reflect"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// sealed lists packages whose types have invariants that no validity check would think to test.
var sealed = []string{"time", "math/big", "sync", "sync/atomic", "reflect", "regexp", "strings", "bytes"}

// IsSealed is true of a struct whose fields are its own package's affair.
func IsSealed(t reflect.Type) bool { return slices.Contains(sealed, t.PkgPath()) }

// Read returns v as a tree. Unexported fields are included.
func Read[T any](v T) *choice.Node {
	return reader{}.read(reflect.ValueOf(&v).Elem())
}

type reader map[reference]bool

func (r reader) read(v reflect.Value) *choice.Node {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && v.Type().Implements(reflect.TypeFor[error]()): // known by its identity
	case v.CanInt():
		hi := int64(math.MaxInt64) >> (64 - v.Type().Bits())
		return choice.Number(choice.Int, v.Int(), -hi-1, hi)
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return choice.Number(choice.Int, int64(v.Uint()), 0, math.MaxInt64>>max(0, 63-v.Type().Bits()))
	case v.CanUint():
		return &choice.Node{Unsigned: true, Value: int64(v.Uint() ^ 1<<63), Lo: math.MinInt64, Hi: math.MaxInt64, Goal: math.MinInt64}
	case v.CanFloat() && !math.IsNaN(v.Float()):
		return choice.Number(choice.Float, choice.Ordinal(v.Float()), choice.Ordinal(math.Inf(-1)), choice.Ordinal(math.Inf(1)))
	case kind == reflect.Bool:
		return choice.Number(choice.Int, bit(v.Bool()), 0, 1)
	case kind == reflect.String:
		return readChars(v.String())
	case kind == reflect.Struct && !IsSealed(v.Type()):
		v = addressable(v)
		return r.group(v.Type(), v.NumField(), func(i int) reflect.Value { return Field(v, i) })
	case kind == reflect.Array:
		return r.group(v.Type(), v.Len(), v.Index)
	case kind == reflect.Interface && !v.IsNil():
		return r.group(dynamic{v.Elem().Type()}, 1, func(int) reflect.Value { return v.Elem() })
	case (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && !v.IsNil() && firstVisit(r, v):
		return r.container(v)
	}
	return &choice.Node{Kind: choice.Opaque, Tag: v}
}

// dynamic is the tag of an interface: the type that it holds.
type dynamic struct{ reflect.Type }

func (r reader) group(tag any, n int, part func(int) reflect.Value) *choice.Node {
	kids := make([]*choice.Node, n)
	for i := range kids {
		kids[i] = r.read(part(i))
	}
	return &choice.Node{Kind: choice.Group, Kids: kids, Tag: tag}
}

func (r reader) container(v reflect.Value) *choice.Node {
	switch v.Kind() {
	case reflect.Pointer:
		return r.group(v.Type(), 1, func(int) reflect.Value { return v.Elem() })
	case reflect.Slice:
		return choice.Sequence(r.group(nil, v.Len(), v.Index).Kids)
	}
	var pairs []*choice.Node
	for _, entry := range entries(v) {
		pairs = append(pairs, &choice.Node{Kind: choice.Group, Kids: []*choice.Node{r.read(entry.key), r.read(entry.value)}})
	}
	return choice.Sequence(pairs)
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// Field returns a field of an addressable struct, settable even if unexported.
func Field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// Write is the inverse of Read. Where an edited tree does not fit T, it leaves the zero value.
func Write[T any](tree *choice.Node) (v T) {
	write(reflect.ValueOf(&v).Elem(), tree)
	return v
}

func write(v reflect.Value, n *choice.Node) {
	switch kind := v.Kind(); {
	case n.Kind == choice.Opaque:
		if kept := n.Tag.(reflect.Value); kept.Type() == v.Type() {
			v.Set(kept)
		}
	case v.CanInt():
		v.SetInt(n.Value)
	case v.CanUint():
		v.SetUint(uint64(n.Value ^ bit(n.Unsigned)<<63))
	case v.CanFloat():
		v.SetFloat(choice.FromOrdinal(n.Value))
	case kind == reflect.Bool:
		v.SetBool(n.Value != 0)
	case kind == reflect.String:
		v.SetString(string(appendChars(nil, n)))
	default:
		writeParts(v, n)
	}
}

func writeParts(v reflect.Value, n *choice.Node) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range min(v.NumField(), len(n.Kids)) {
			write(Field(v, i), n.Kids[i])
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(n.Kids), len(n.Kids)))
		fallthrough
	case reflect.Array:
		for i := range min(v.Len(), len(n.Kids)) {
			write(v.Index(i), n.Kids[i])
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for _, pair := range n.Kids {
			if len(pair.Kids) == 2 {
				if key := written(v.Type().Key(), pair.Kids[0]); key.Comparable() {
					v.SetMapIndex(key, written(v.Type().Elem(), pair.Kids[1]))
				}
			}
		}
	case reflect.Pointer:
		if len(n.Kids) == 1 {
			v.Set(written(v.Type().Elem(), n.Kids[0]).Addr())
		}
	case reflect.Interface:
		if held, ok := n.Tag.(dynamic); ok && len(n.Kids) == 1 && held.AssignableTo(v.Type()) {
			v.Set(written(held.Type, n.Kids[0]))
		}
	}
}

func written(t reflect.Type, n *choice.Node) reflect.Value {
	v := reflect.New(t).Elem()
	write(v, n)
	return v
}

// IsInterface reports whether Read made n from an interface.
func IsInterface(n *choice.Node) bool {
	_, ok := n.Tag.(dynamic)
	return ok
}
