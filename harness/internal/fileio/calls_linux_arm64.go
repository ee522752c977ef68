package fileio

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

var ownCalls = map[int32]systemCall{
	unix.SYS_FSTATAT: {folder: 0, path: 1, flags: none, action: asks},
}
