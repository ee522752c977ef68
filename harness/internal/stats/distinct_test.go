package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestDistinctIsExactAndThenClose(t *testing.T) {
	var counter distinctCounter
	random := rand.NewPCG(1, 2)
	for n := uint64(1); n <= 5<<20; n++ {
		fingerprint := random.Uint64()
		if counter.add(fingerprint); n%16 == 0 {
			counter.add(fingerprint)
		}
		if got := counter.count(); got != n && (n <= exactDistinct || math.Abs(float64(got)/float64(n)-1) > 0.02) {
			t.Fatalf("counted %d of %d", got, n)
		}
	}
	if len(counter.table) > 2*sampledDistinct {
		t.Errorf("the table has %d slots", len(counter.table))
	}
}
