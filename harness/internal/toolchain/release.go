package toolchain

import "github.com/gofrs/flock"

// Release lets the cache evict the artifacts that this process has used so far. None of them may be run afterwards.
func Release() {
	inUse.Range(func(out, lock any) bool {
		inUse.Delete(out)
		_ = lock.(*flock.Flock).Unlock() // at worst it is held until the process exits
		return true
	})
}
