package prime_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/duipai/duipai/gen/internal/prime"
)

func TestIsAgreesWithBig(t *testing.T) {
	// These fool the test with fewer bases.
	numbers := []int64{-7, 2047, 3215031751, 4759123141, 2152302898747, 3474749660383, 341550071728321, 3825123056546413051, prime.Largest}
	random := rand.New(rand.NewPCG(1, 1))
	for n := range int64(5000) {
		numbers = append(numbers, n, random.Int64()>>(n%60)|1)
	}
	for _, n := range numbers {
		if want := big.NewInt(n).ProbablyPrime(0); prime.Is(n) != want {
			t.Errorf("Is(%d) is not %v", n, want)
		}
	}
}
