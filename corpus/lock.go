package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// withLock makes a change while no other writer is at work in the folder.
// The system releases the lock of a process that dies. Readers take none.
func withLock(folder string, change func() error) error {
	path := filepath.Join(folder, ".duipai.lock")
	for {
		file, err := lockedfile.Edit(path)
		if err != nil {
			return err
		}
		// Each holder removes the file, to leave none in a committed folder, so
		// the one that was waited for may no longer be the lock.
		current, err := isAt(file, path)
		if current {
			err = change()
			_ = os.Remove(path) // Windows keeps an open file, which does no harm
		}
		_ = file.Close()
		if current || err != nil {
			return err
		}
	}
}

func isAt(file *lockedfile.File, path string) (bool, error) {
	held, err := file.Stat()
	if err != nil {
		return false, err
	}
	named, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && os.SameFile(held, named), err
}
