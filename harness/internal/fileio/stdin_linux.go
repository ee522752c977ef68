package fileio

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// MarkUnread clears the time of last access. Unlike the position, that also shows
// a program that maps its standard input or opens /dev/stdin.
func MarkUnread(stdin *os.File) {
	times := [2]unix.Timespec{{}, {Nsec: unix.UTIME_OMIT}}
	_, _, _ = unix.Syscall6(unix.SYS_UTIMENSAT, stdin.Fd(), 0, uintptr(unsafe.Pointer(&times)), 0, 0, 0)
}

func accessed(stdin *os.File) bool {
	var status unix.Stat_t
	return unix.Fstat(int(stdin.Fd()), &status) != nil || status.Atim.Sec != 0
}
