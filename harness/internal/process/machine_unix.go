//go:build linux || darwin

package process

import (
	"os"
	"syscall"
)

// FreeSpace is how many more bytes can be written in a folder, in new files too.
func FreeSpace(dir string) int64 {
	var disk syscall.Statfs_t
	if syscall.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return Unlimited
	}
	if disk.Files > 0 && disk.Ffree == 0 {
		return 0
	}
	blocks := disk.Bavail
	if os.Geteuid() == 0 { // who may use the reserve
		blocks = disk.Bfree
	}
	return int64(min(blocks, Unlimited/uint64(max(disk.Bsize, 1)))) * int64(disk.Bsize) //nolint:unconvert // 32 bits on some systems
}

func resourceLimit(resource int) (soft, hard int64) { //nolint:unparam // only Linux asks for a hard limit
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return Unlimited, Unlimited
	}
	return int64(min(limit.Cur, Unlimited)), int64(min(limit.Max, Unlimited))
}

func unixBounds() Bounds {
	bounds := noBounds()
	bounds.FileSize, _ = resourceLimit(syscall.RLIMIT_FSIZE)
	bounds.OpenFiles, _ = resourceLimit(syscall.RLIMIT_NOFILE)
	return bounds
}
