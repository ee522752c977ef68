package fileio

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

var ownCalls = map[int32]systemCall{
	unix.SYS_OPEN:       {folder: none, path: 0, flags: 1},
	unix.SYS_CREAT:      {folder: none, path: 0, flags: none, action: writes},
	unix.SYS_ACCESS:     {folder: none, path: 0, flags: none, action: asks},
	unix.SYS_STAT:       {folder: none, path: 0, flags: none, action: asks},
	unix.SYS_LSTAT:      {folder: none, path: 0, flags: none, action: asks},
	unix.SYS_NEWFSTATAT: {folder: 0, path: 1, flags: none, action: asks},
}
