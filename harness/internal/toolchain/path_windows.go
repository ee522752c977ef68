package toolchain

import (
	"strings"
	"unicode"

	"golang.org/x/sys/windows"
)

// toolPath names an existing folder by its short (8.3) path if its own is not ASCII. Many
// MinGW linkers read their arguments in the ANSI code page, and cannot open such a path.
func toolPath(dir string) string {
	if !strings.ContainsFunc(dir, func(r rune) bool { return r > unicode.MaxASCII }) {
		return dir
	}
	long, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return dir
	}
	short := make([]uint16, windows.MAX_LONG_PATH)
	length, err := windows.GetShortPathName(long, &short[0], uint32(len(short)))
	if err != nil || int(length) >= len(short) {
		return dir
	}
	return windows.UTF16ToString(short)
}
