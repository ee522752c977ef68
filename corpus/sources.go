package corpus

import (
	"maps"
	"path/filepath"
	"slices"
)

// HashFiles gives the [Notes.ReferenceFiles] of a case in a folder. It leaves out files that it cannot read.
func HashFiles(folder string, paths []string) map[string]string {
	hashes := map[string]string{}
	folder, _ = filepath.Abs(folder)
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		relative, err := filepath.Rel(folder, path)
		text, found, _ := readText(path)
		if found && err == nil {
			hashes[filepath.ToSlash(relative)] = hash(text)
		}
	}
	return hashes
}

// ChangedFile returns one of a case's [Notes.ReferenceFiles] that now has other
// contents, or "". A file that is gone says nothing: the corpus may have been moved.
func ChangedFile(casePath string, hashes map[string]string) string {
	for _, relative := range slices.Sorted(maps.Keys(hashes)) {
		path := filepath.Join(filepath.Dir(casePath), filepath.FromSlash(relative))
		text, found, _ := readText(path)
		if found && hash(text) != hashes[relative] {
			return path
		}
	}
	return ""
}
