// Package snapshot keeps a program's files as they were when it was built.
//
// While they are unchanged the program uses them where they lie. After an edit it uses a
// mirror: a folder that stands for the root of the file system, in which the saved files are
// copies and everything around them is a link. So relative paths still lead where they did.
package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// maxFileBytes bounds the memory that one file takes. A larger one is watched but not saved.
const maxFileBytes = 256 << 20

// A File is the state of one file at one time.
type File struct {
	Path string // absolute

	real    string   // Path with its links followed
	folders []string // the real folders through which it is reached
	info    fs.FileInfo
	data    []byte
}

// Take saves those of the absolute paths that are regular files.
func Take(paths []string) ([]File, error) {
	var files []File
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(files, func(f File) bool { return f.Path == path }) {
			continue
		}
		file := File{Path: path, real: followLinks(path), info: info}
		file.folders = append(realFolders(filepath.Dir(path)), realFolders(filepath.Dir(file.real))...)
		if info.Size() <= maxFileBytes {
			file.data, err = os.ReadFile(path)
		}
		if err != nil && !errors.Is(err, fs.ErrPermission) { // an executable need not be readable
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// Edited reports whether the file has been written, replaced or removed since it was saved.
func (f File) Edited() bool {
	now, err := os.Stat(f.Path)
	return err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime())
}

// A Mirror is the folder that stands for the root. The zero Mirror is the root itself.
type Mirror string

// Path returns the place in the mirror of an absolute path.
func (m Mirror) Path(path string) string {
	if m == "" {
		return path
	}
	volume := filepath.VolumeName(path)
	return filepath.Join(string(m), strings.TrimSuffix(volume, ":"), path[len(volume):])
}

// Hide turns the mirror's paths in a message back into the user's own.
func (m Mirror) Hide(message string) string {
	if m == "" {
		return message
	}
	var pairs []string
	if filepath.Separator == '\\' {
		for drive := 'A'; drive <= 'Z'; drive++ {
			pairs = append(pairs, fmt.Sprintf(`%s\%c\`, m, drive), fmt.Sprintf(`%c:\`, drive))
		}
	}
	return strings.NewReplacer(append(pairs, string(m), "")...).Replace(message)
}

// NewMirror makes a mirror inside parent. Relative paths may start from dir or from any file's folder.
func NewMirror(parent, dir string, files []File) (Mirror, error) {
	root, err := os.MkdirTemp(parent, "saved")
	if err != nil {
		return "", err
	}
	m := Mirror(followLinks(root))
	folders, own := realFolders(dir), map[string]bool{}
	for _, file := range files {
		folders, own[file.real] = append(folders, file.folders...), true
		if err := m.restore(file); err != nil {
			return "", err
		}
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	for _, folder := range folders {
		own[folder] = true
		if err := os.MkdirAll(m.Path(folder), 0o700); err != nil {
			return "", err
		}
	}
	for _, file := range files { // a link to it may have been replaced since
		m.link(m.Path(file.real), filepath.Join(followLinks(filepath.Dir(file.Path)), filepath.Base(file.Path)))
	}
	for _, folder := range folders {
		m.linkEntries(folder, own)
	}
	return m, nil
}

func (m Mirror) restore(file File) error {
	if file.data == nil {
		if file.Edited() {
			return fmt.Errorf("%s has changed, and no copy of it could be kept", file.Path)
		}
		return nil
	}
	path := m.Path(file.real)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// A child forked meanwhile would hold it open for writing, and it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, file.data, file.info.Mode().Perm()|0o600)
}

// linkEntries fills in the rest of a folder. A link of the user's to something that the mirror owns stays inside it.
func (m Mirror) linkEntries(folder string, own map[string]bool) {
	entries, _ := os.ReadDir(folder) // a folder far above the program may be unreadable
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		target := path
		if entry.Type()&fs.ModeSymlink != 0 && own[followLinks(path)] {
			target = m.Path(followLinks(path))
		}
		m.link(target, path)
	}
}

// link leaves alone what is there already. Windows lets few users make symbolic links, so there it may link only files.
func (m Mirror) link(target, path string) {
	err := os.Symlink(target, m.Path(path))
	if err != nil && !errors.Is(err, fs.ErrExist) {
		_ = os.Link(target, m.Path(path))
	}
}

// realFolders returns a folder and all above it, both before and after each link among them.
func realFolders(dir string) []string {
	var folders []string
	for _, named := range upward(dir) {
		folders = append(folders, upward(followLinks(named))...)
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func upward(dir string) []string {
	folders := []string{dir}
	for filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		folders = append(folders, dir)
	}
	return folders
}

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
