package gen

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/value"
)

// Make generates any T that is built of numbers, strings, structs, arrays, slices, maps and
// pointers, which may be recursive. A type that it cannot make fails the first draw.
func Make[T any]() gopter.Gen {
	t := reflect.TypeFor[T]()
	recursive := map[reflect.Type]bool{}
	err := checkMakeable(t, t.String(), nil, recursive)
	return Custom(func(s *Source) (made T) {
		if err != nil {
			s.Fail(err)
		}
		m := maker{Source: s, recursive: recursive}
		if len(recursive) > 0 {
			m.nodesLeft, m.growth = s.Size(0, mostNodes), []float64{0.5, 0.7, 0.95}[s.upTo(2)]
		}
		m.fill(reflect.ValueOf(&made).Elem(), 0)
		return made
	})
}

const (
	mostNodes = 100 // of recursive types, in one value
	letters   = "abcxyzABZ019 .,-_/\\\"'\n\t\x00é中😀"
)

// longest bounds a slice, map or string by how many others it lies in.
var longest = []int{100, 20, 8, 4}

var (
	timeType   = reflect.TypeFor[time.Time]()
	bigIntType = reflect.TypeFor[big.Int]()
	anyTypes   = []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[string](), reflect.TypeFor[bool](), reflect.TypeFor[float64]()}
)

// staysZero is true of a lock or the like, which is no part of an input.
func staysZero(t reflect.Type) bool { return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic" }

// checkMakeable names a part of t that cannot be made, and notes the types that hold themselves.
func checkMakeable(t reflect.Type, path string, within []reflect.Type, recursive map[reflect.Type]bool) error {
	if i := slices.Index(within, t); i >= 0 {
		for _, link := range within[i:] {
			recursive[link] = true
		}
		return nil
	}
	within = append(within, t)
	switch kind := t.Kind(); {
	case t == timeType, t == bigIntType, staysZero(t), kind <= reflect.Complex128, kind == reflect.String:
		return nil
	case kind == reflect.Interface && t.NumMethod() == 0:
		return nil
	case kind == reflect.Map:
		return cmp.Or(checkMakeable(t.Key(), path+"'s key", within, recursive), checkMakeable(t.Elem(), path+"[]", within, recursive))
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Pointer:
		return checkMakeable(t.Elem(), path, within, recursive)
	case kind == reflect.Struct && !value.IsSealed(t):
		for field := range t.Fields() {
			if err := checkMakeable(field.Type, path+"."+field.Name, within, recursive); err != nil {
				return err
			}
		}
		return nil
	}
	return fmt.Errorf("cannot make a %v, at %s, from its type alone; write a generator", t, path)
}

// maker fills one value.
type maker struct {
	*Source
	recursive map[reflect.Type]bool
	nodesLeft int
	growth    float64 // the chance that a recursive pointer is not nil
}

// fill sets an addressable value, which lies in depth slices and maps.
func (m *maker) fill(v reflect.Value, depth int) {
	switch t := v.Type(); {
	case staysZero(t):
	case t == timeType:
		const year2100 = 4102444800
		v.Set(reflect.ValueOf(time.Unix(m.Int64(0, year2100), 0).UTC()))
	case t == bigIntType:
		n := v.Addr().Interface().(*big.Int).SetInt64(m.Int64(math.MinInt64, math.MaxInt64))
		n.Lsh(n, uint(m.Weighted(4, 1, 1))*50)
	case v.CanInt():
		most := int64(math.MaxInt64) >> (64 - t.Bits())
		v.SetInt(m.Int64(-most-1, most))
	case v.CanUint():
		v.SetUint(m.Uint64(0, math.MaxUint64>>(64-t.Bits())))
	case v.CanFloat():
		v.SetFloat(m.float(t.Bits()))
	case v.CanComplex():
		v.SetComplex(complex(m.float(t.Bits()/2), m.float(t.Bits()/2)))
	case t.Kind() == reflect.Bool:
		v.SetBool(m.Int(0, 1) == 1)
	case t.Kind() == reflect.String:
		v.SetString(m.String(letters, 0, longest[min(depth, len(longest)-1)]))
	default:
		m.enter()
		m.fillParts(v, depth)
		m.leave()
	}
}

// float is finite. Most are of ordinary size, since a uniform one is nearly always huge.
func (m *maker) float(bits int) float64 {
	limits := []float64{1e3, 1e9, math.MaxFloat64}
	if bits == 32 {
		limits[2] = math.MaxFloat32
	}
	limit := limits[m.Weighted(6, 2, 1)]
	return m.Float64(-limit, limit)
}

func (m *maker) fillParts(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).Name != "_" {
				m.fill(value.Field(v, i), depth)
			}
		}
	case reflect.Array:
		List(m.Source, v.Len(), v.Len(), func(i int) bool { m.fill(v.Index(i), depth+1); return true })
	case reflect.Pointer:
		if m.Chance(m.chanceOfPointer(t)) {
			m.spendNode(t)
			v.Set(m.made(t.Elem(), depth).Addr())
		}
	case reflect.Interface:
		if i := m.Uniform(0, len(anyTypes)); i > 0 {
			v.Set(m.made(anyTypes[i-1], depth))
		}
	case reflect.Slice:
		elements := List(m.Source, 0, m.mostElements(t, depth), func(int) reflect.Value {
			m.spendNode(t)
			return m.made(t.Elem(), depth+1)
		})
		v.Set(reflect.Append(reflect.MakeSlice(t, 0, len(elements)), elements...))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		List(m.Source, 0, m.mostElements(t, depth), func(int) bool {
			m.spendNode(t)
			if key := m.made(t.Key(), depth+1); key.Equal(key) { // NaN could never be looked up
				v.SetMapIndex(key, m.made(t.Elem(), depth+1))
			}
			return true
		})
	}
}

func (m *maker) made(t reflect.Type, depth int) reflect.Value {
	v := reflect.New(t).Elem()
	m.fill(v, depth)
	return v
}

func (m *maker) spendNode(t reflect.Type) {
	if m.recursive[t] {
		m.nodesLeft--
	}
}

func (m *maker) chanceOfPointer(t reflect.Type) float64 {
	switch {
	case !m.recursive[t]:
		return 0.9
	case m.nodesLeft > 0:
		return m.growth
	}
	return 0
}

func (m *maker) mostElements(t reflect.Type, depth int) int {
	const mostChildren = 4
	if m.recursive[t] {
		return min(max(m.nodesLeft, 0), mostChildren)
	}
	return longest[min(depth, len(longest)-1)]
}

// WithSpecialFloats returns g with some of its floats replaced by -0, an infinity or NaN, whatever their bounds.
func WithSpecialFloats[T any](g gopter.Gen) gopter.Gen {
	return Custom(func(s *Source) T {
		outer := s.specialFloats
		defer func() { s.specialFloats = outer }()
		s.specialFloats = true
		return generate[T](s, g)
	})
}

// orSpecial now and then returns a special float in place of f.
func (s *Source) orSpecial(f float64) float64 {
	return []float64{f, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()}[s.Weighted(16, 1, 1, 1, 1)]
}
