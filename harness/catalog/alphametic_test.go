package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

func TestAlphameticNeedsExactlyOneMap(t *testing.T) {
	for a, want := range map[input.Alphametic]string{
		{X: "AB", Y: "AB", Z: "AB"}:    "no map",
		{X: "AAA", Y: "ABC", Z: "ABC"}: "more than one",
	} {
		if err := alphameticPromise(a); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", a, err, want)
		}
	}
	if got := alphameticAnswer(optimized.AlphameticColumns("ABCED", "BDACE", "EBBAA")); got != "1 0 3 4 2\n" {
		t.Errorf("the sample gives %q", got)
	}
}

func TestAnUndecidedPromiseIsNoComplaint(t *testing.T) {
	const sum = "1\nA\nA\nA\n"
	d := definition[input.Alphametic]{parse: input.ParseAlphametic, promise: func(input.Alphametic) error { return errUndecided }}
	if _, complaint, err := d.validate(t.Context(), sum); complaint != "" || !errors.Is(err, errUndecided) || d.isFair(sum) {
		t.Errorf("complaint %q, error %v", complaint, err)
	}
}

// alphameticSlip is a column-checking search with room for the usual mistakes.
type alphameticSlip struct {
	// unknownCarryIsZero prunes as if no carry came from an unfinished column.
	unknownCarryIsZero bool
	// topMayCarry forgets that no carry leaves the top column.
	topMayCarry bool
}

func (f alphameticSlip) solve(a input.Alphametic) []int { return f.extend(a, nil) }

func (f alphameticSlip) extend(a input.Alphametic, digits []int) []int {
	if !f.plausible(a, digits) {
		return nil
	}
	if len(digits) == len(a.X) {
		return digits
	}
	for digit := range len(a.X) {
		if !slices.Contains(digits, digit) {
			if all := f.extend(a, append(digits, digit)); all != nil {
				return all
			}
		}
	}
	return nil
}

func (f alphameticSlip) plausible(a input.Alphametic, digits []int) bool {
	base, carry, known := len(a.X), 0, true
	for i := base - 1; i >= 0; i-- {
		x, y, z := int(a.X[i]-'A'), int(a.Y[i]-'A'), int(a.Z[i]-'A')
		if max(x, y, z) >= len(digits) {
			carry, known = 0, f.unknownCarryIsZero
			continue
		}
		sum := digits[x] + digits[y] + carry
		if !known && sum%base != digits[z] {
			sum++
		}
		if sum%base != digits[z] {
			return false
		}
		carry, known = sum/base, true
	}
	return carry == 0 || f.topMayCarry
}

func TestAlphameticFaultsAreCaught(t *testing.T) {
	for slip, maxBytes := range map[alphameticSlip]int{{unknownCarryIsZero: true}: 14, {topMayCarry: true}: 14} {
		t.Run(fmt.Sprintf("%+v", slip), func(t *testing.T) {
			catches(t, "alphametic", input.ParseAlphametic, maxBytes, func(a input.Alphametic) string {
				return alphameticAnswer(slip.solve(a))
			})
		})
	}
}
