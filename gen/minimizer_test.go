package gen_test

import "time"

func pause() { time.Sleep(250 * time.Microsecond) }
