//go:build linux && !amd64 && !arm64

package fileio

// No call has this architecture, so [CanWatch] sees none.
const architecture = 0

var ownCalls map[int32]systemCall
