package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
)

// An entry of the cache is a folder and a lock file beside it. Whoever fills or removes
// the folder holds the lock exclusively, and whoever uses it holds the lock shared.
// The manifest is written last: a folder without one is the remains of a killed build.
const (
	lockSuffix   = ".lock"
	manifestName = "manifest.json"
	lockPoll     = 10 * time.Millisecond
)

type manifest struct {
	Read        []string `json:",omitempty"` // the files that the compiler read
	Fingerprint string   // of those files, at the time
	Answer      string   `json:",omitempty"` // what a question to a tool gave
	Notes       []string `json:",omitempty"`
	Files       map[string]int64
}

// inUse maps folders to their shared locks, which this process holds until it exits.
var inUse sync.Map

func cacheDir() (string, error) {
	root := os.Getenv("DUIPAI_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", unusable(err)
		}
		root = filepath.Join(user, "duipai")
	}
	dir, err := filepath.Abs(filepath.Join(root, "builds"))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", unusable(err)
	}
	return toolPath(dir), nil
}

func unusable(err error) error {
	return fmt.Errorf("cannot use the build cache (%w); set DUIPAI_CACHE to a folder that you can write to", err)
}

// obtain returns the entry for a key, calling fill if there is none, and says whether it did.
func obtain(ctx context.Context, key string, fill func(folder) (manifest, error)) (out folder, built manifest, fresh bool, err error) {
	dir, err := cacheDir()
	if err != nil {
		return "", built, false, err
	}
	limit, err := cacheLimit()
	if err != nil {
		return "", built, false, err
	}
	out = folder(filepath.Join(dir, key))
	for ctx.Err() == nil {
		built, ok, err := use(out)
		if err != nil {
			return "", built, false, err
		}
		if ok {
			if fresh {
				evict(dir, limit)
			}
			return out, built, fresh, nil
		}
		if fresh, err = create(out, fill); err != nil {
			return "", built, false, err
		}
		if !fresh {
			time.Sleep(lockPoll)
		}
	}
	return "", built, false, ctx.Err()
}

// tryLock returns nil if the lock is taken.
func tryLock(out folder, try func(*flock.Flock) (bool, error)) (*flock.Flock, error) {
	lock := flock.New(string(out) + lockSuffix)
	ok, err := try(lock)
	if err != nil {
		return nil, unusable(err)
	}
	if !ok {
		return nil, nil
	}
	// Eviction may have removed the file between our opening it and locking it.
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	if heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		return nil, lock.Unlock()
	}
	return lock, nil
}

// use claims a complete entry for the life of this process.
func use(out folder) (manifest, bool, error) {
	lock, err := tryLock(out, (*flock.Flock).TryRLock)
	if lock == nil {
		return manifest{}, false, err
	}
	built, ok := readManifest(out)
	if !ok {
		if earlier, held := inUse.LoadAndDelete(out); held {
			_ = earlier.(*flock.Flock).Unlock() // or we would wait for ourselves
		}
		return built, false, lock.Unlock()
	}
	now := time.Now()
	_ = os.Chtimes(lock.Path(), now, now) // only the order of eviction depends on it
	if earlier, held := inUse.Swap(out, lock); held {
		err = earlier.(*flock.Flock).Unlock()
	}
	return built, true, err
}

// readManifest also checks the files, as cleaners and virus scanners remove some.
func readManifest(out folder) (built manifest, complete bool) {
	data, err := os.ReadFile(out.join(manifestName))
	if err != nil || json.Unmarshal(data, &built) != nil {
		return built, false
	}
	for name, size := range built.Files {
		if info, err := os.Lstat(out.join(name)); err != nil || info.Size() != size {
			return built, false
		}
	}
	return built, true
}

// create fills an entry, unless somebody else is doing so or has done so.
func create(out folder, fill func(folder) (manifest, error)) (created bool, err error) {
	lock, err := tryLock(out, (*flock.Flock).TryLock)
	if lock == nil {
		return false, err
	}
	if _, complete := readManifest(out); complete {
		return false, lock.Unlock()
	}
	if err := populate(out, fill); err != nil {
		discard(out, lock)
		return false, err
	}
	return true, lock.Unlock()
}

func populate(out folder, fill func(folder) (manifest, error)) error {
	if err := errors.Join(os.RemoveAll(string(out)), os.MkdirAll(out.scratch(), 0o700)); err != nil {
		return unusable(err)
	}
	built, err := fill(out)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(out.scratch()); err != nil {
		return err
	}
	if built.Fingerprint == "" {
		built.Fingerprint = fingerprint("", nil)
	}
	if built.Files, err = fileSizes(out); err != nil {
		return err
	}
	data, err := json.Marshal(built)
	if err != nil {
		return err
	}
	return os.WriteFile(out.join(manifestName), data, 0o600)
}

func fileSizes(out folder) (map[string]int64, error) {
	sizes := map[string]int64{}
	return sizes, filepath.WalkDir(string(out), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !utf8.ValidString(path[len(out):]) { // JSON would garble such a name
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[path[len(out)+1:]] = info.Size()
		}
		return err
	})
}

// remember returns the cached answer to a question that takes a launch of the compiler.
func (j *job) remember(ctx context.Context, question string, ask func(folder) (string, error)) (string, error) {
	_, built, _, err := obtain(ctx, digest(recipeVersion, question, j.toolIdentity(j.compiler)), func(out folder) (manifest, error) {
		answer, err := ask(out)
		return manifest{Answer: answer}, err
	})
	return built.Answer, err
}
