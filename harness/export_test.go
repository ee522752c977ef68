package harness

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/duipai/duipai/harness/internal/watchdog"
)

// MaxStrays is for tests of the bound.
const MaxStrays = watchdog.MaxStrays

// OnFakeClock runs a test in which time passes only while every goroutine is
// blocked, so limits are exact and cost nothing. Hang blocks until the test is
// over. Any other goroutine that outlives the test fails it.
func OnFakeClock(t *testing.T, test func(t *testing.T, hang func())) {
	t.Helper()
	defer func(actual time.Time) { watchdog.Epoch = actual }(watchdog.Epoch)
	synctest.Test(t, func(t *testing.T) {
		watchdog.Epoch = time.Now()
		over := make(chan struct{})
		defer close(over)
		test(t, func() { <-over })
		time.Sleep(time.Minute) // for calls that overran and are still asleep
	})
}
