package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"

	"github.com/duipai/duipai/harness/internal/lazy"
)

const (
	defaultCacheLimit = 1 << 30
	// entryOverhead is charged for every entry, which bounds their number too.
	entryOverhead = 256 << 10
)

var lockName = lazy.Regexp(`^[0-9a-f]{32}\.lock$`)

func cacheLimit() (uint64, error) {
	text := os.Getenv("DUIPAI_CACHE_SIZE")
	if text == "" {
		return defaultCacheLimit, nil
	}
	limit, err := humanize.ParseBytes(text)
	if err != nil {
		return 0, fmt.Errorf("DUIPAI_CACHE_SIZE is %q, which is not a size such as 500MB", text)
	}
	return limit, nil
}

// evict removes the remains of killed builds, and the least recently used entries that
// exceed the limit. It skips whatever is locked, and leaves failures to the next call.
func evict(dir string, limit uint64) {
	type entry struct {
		out  folder
		used time.Time
	}
	var entries []entry
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !lockName().MatchString(file.Name()) {
			continue
		}
		if info, err := file.Info(); err == nil {
			entries = append(entries, entry{folder(filepath.Join(dir, strings.TrimSuffix(file.Name(), lockSuffix))), info.ModTime()})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return b.used.Compare(a.used) })
	var total uint64
	for _, e := range entries {
		sizes, _ := fileSizes(e.out)
		if _, complete := sizes[manifestName]; complete {
			total += entryOverhead
			for _, size := range sizes {
				total += uint64(size)
			}
			if total <= limit {
				continue
			}
		}
		if lock, _ := tryLock(e.out, (*flock.Flock).TryLock); lock != nil {
			discard(e.out, lock)
		}
	}
}

// discard removes an entry and releases its exclusive lock.
func discard(out folder, lock *flock.Flock) {
	_ = os.Remove(out.join(manifestName))
	if os.RemoveAll(string(out)) != nil {
		_ = lock.Unlock() // the lock file stays, so that eviction tries again
		return
	}
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil { // Windows removes only what nobody has open
		_ = os.Remove(lock.Path())
	}
}
