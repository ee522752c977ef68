package process

import "golang.org/x/sys/windows"

// MachineBounds finds none: nothing like ulimit is inherited, and the page file grows as it is needed.
func MachineBounds() Bounds { return noBounds() }

// FreeSpace is how many more bytes can be written in a folder.
func FreeSpace(dir string) int64 {
	var free uint64
	path, err := windows.UTF16PtrFromString(dir + `\`)
	if err != nil || windows.GetDiskFreeSpaceEx(path, &free, nil, nil) != nil {
		return Unlimited
	}
	return int64(min(free, Unlimited))
}
