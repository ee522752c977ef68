package harness

import (
	"testing"
	"testing/synctest"
	"time"
)

// MaxStrays is for tests of the bound.
const MaxStrays = maxStrays

// OnFakeClock runs a test in which time passes only while every goroutine is
// blocked, so limits are exact and cost nothing. Hang blocks until the test is
// over. Any other goroutine that outlives the test fails it.
func OnFakeClock(t *testing.T, test func(t *testing.T, hang func())) {
	t.Helper()
	defer func(actual time.Time) { epoch = actual }(epoch)
	synctest.Test(t, func(t *testing.T) {
		epoch = time.Now()
		over := make(chan struct{})
		defer close(over)
		test(t, func() { <-over })
		time.Sleep(time.Minute) // for calls that overran and are still asleep
	})
}
