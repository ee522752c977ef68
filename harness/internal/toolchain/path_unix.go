//go:build unix

package toolchain

// toolPath names a folder in a way that compilers can open, which here is any.
func toolPath(dir string) string { return dir }
