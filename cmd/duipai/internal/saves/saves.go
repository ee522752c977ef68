// Package saves tells when the user has saved a file that matters.
package saves

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// An editor saves in several steps, such as writing a copy and renaming it. This much quiet ends them.
const quiet = 25 * time.Millisecond

// Watcher watches folders and not files, since many editors save by replacing the file.
type Watcher struct {
	events *fsnotify.Watcher
	saved  chan string

	mu         sync.Mutex
	files      map[string]bool
	extensions []string
}

// Watch starts a watcher, which the caller must close.
func Watch() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching for saves: %w", err)
	}
	w := &Watcher{events: events, saved: make(chan string, 1), files: map[string]bool{}}
	go w.listen()
	return w, nil
}

// Close stops the watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Add watches files, which need not exist. A link is watched at both of its ends.
func (w *Watcher) Add(paths ...string) {
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			target = path
		}
		for _, end := range []string{path, target} {
			w.mu.Lock()
			w.files[end] = true
			w.mu.Unlock()
			_ = w.events.Add(filepath.Dir(end)) // the run itself reports a folder that is missing
		}
	}
}

// AlsoMatch makes every file with one of the extensions count, in the folders of the files that were added.
// That is for when a build has failed, and so has not told which files it reads. Nil ends it.
func (w *Watcher) AlsoMatch(extensions []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.extensions = extensions
}

// Next waits for a save that has not been returned before, and returns its file.
func (w *Watcher) Next(ctx context.Context) (string, error) {
	select {
	case path := <-w.saved:
		return path, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (w *Watcher) listen() {
	var path string
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && w.matters(event.Name) {
				path, settled = event.Name, time.After(quiet)
			}
		case _, open := <-w.events.Errors: // events were lost, and one of them may have been a save
			if !open {
				return
			}
			path, settled = "a file", time.After(quiet)
		case <-settled:
			select {
			case w.saved <- path:
			default: // one is waiting already
			}
		}
	}
}

func (w *Watcher) matters(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	isHidden := strings.HasPrefix(filepath.Base(path), ".") // as editors' own files are
	return w.files[path] || !isHidden && slices.Contains(w.extensions, strings.ToLower(filepath.Ext(path)))
}
