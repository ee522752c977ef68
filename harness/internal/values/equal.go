package values

import (
	"fmt"
	"math/big"
	"math/cmplx"
	"reflect"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// Comparer returns deep equality, under which nil equals empty and NaN equals
// NaN, and a type's own Equal method is heard. Floats may differ by
// the tolerance, absolute or relative. An error means that it cannot tell.
func Comparer[T any](tolerance float64) func(a, b T) (bool, error) {
	if equalOnlyIfIdentical(reflect.TypeFor[T]()) {
		return func(a, b T) (bool, error) { return any(a) == any(b), nil }
	}
	lenient := cmp.Options{
		cmpopts.EquateEmpty(),
		// EquateNaNs and EquateApprox would miss a named type.
		cmp.FilterValues(func(a, b any) bool { return areClose(reflect.ValueOf(a), reflect.ValueOf(b), tolerance) }, cmp.Ignore()),
		cmp.Comparer(sameNumber[big.Rat]),
		cmp.Comparer(sameNumber[big.Float]),
		cmp.FilterValues(areOpaque, cmp.Comparer(func(a, _ any) bool { panic(fmt.Sprintf("they hold a %T", a)) })),
		cmp.Exporter(func(reflect.Type) bool { return true }),
	}
	return func(a, b T) (equal bool, err error) {
		if reflect.DeepEqual(a, b) {
			return true, nil
		}
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the outputs need an Equal or a Judge, since deep equality cannot compare them: %v", cause)
			}
		}()
		return cmp.Equal(a, b, lenient), nil
	}
}

func equalOnlyIfIdentical(t reflect.Type) bool {
	if _, hasOwn := t.MethodByName("Equal"); hasOwn {
		return false
	}
	if t.Kind() == reflect.Array {
		return equalOnlyIfIdentical(t.Elem())
	}
	return t.Kind() <= reflect.Uintptr || t.Kind() == reflect.String
}

// areClose is true of two floats or complex numbers of one type that are both NaN, or within the tolerance.
func areClose(a, b reflect.Value, tolerance float64) bool {
	var x, y complex128
	switch {
	case !a.IsValid() || !b.IsValid() || a.Type() != b.Type():
		return false
	case a.CanFloat():
		x, y = complex(a.Float(), 0), complex(b.Float(), 0)
	case a.CanComplex():
		x, y = a.Complex(), b.Complex()
	default:
		return false
	}
	if cmplx.IsNaN(x) && cmplx.IsNaN(y) {
		return true
	}
	return tolerance > 0 && !cmplx.IsInf(x) && !cmplx.IsInf(y) && cmplx.Abs(x-y) <= tolerance*max(1, min(cmplx.Abs(x), cmplx.Abs(y)))
}

// sameNumber is for the types of math/big that store one number in several ways.
func sameNumber[T any, P interface {
	*T
	Cmp(P) int
}](a, b P) bool {
	return a == b || a != nil && b != nil && a.Cmp(b) == 0
}

// areOpaque reports whether a and b are functions, or different channels. Either may well yield the same.
func areOpaque(a, b any) bool {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	return x.Kind() == y.Kind() && (x.Kind() == reflect.Func || x.Kind() == reflect.Chan && a != b) && !x.IsNil() && !y.IsNil()
}
