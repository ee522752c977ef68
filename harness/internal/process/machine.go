package process

import "math"

// Unlimited stands for a bound that the machine does not have, or does not tell.
const Unlimited = math.MaxInt64

// Bounds are what the machine lets any one process have, whatever limits we set.
type Bounds struct {
	Memory       int64 // bytes of memory and swap
	AddressSpace int64 // ulimit -v
	Stack        int64 // ulimit -Hs, on systems where that decides the stack's size
	FileSize     int64 // ulimit -f
	OpenFiles    int64 // ulimit -n
}

func noBounds() Bounds {
	return Bounds{Memory: Unlimited, AddressSpace: Unlimited, Stack: Unlimited, FileSize: Unlimited, OpenFiles: Unlimited}
}
