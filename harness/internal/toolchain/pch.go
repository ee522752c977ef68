package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A precompiled bits/stdc++.h is an entry of the cache, which GCC searches as a folder of
// system headers. An entry with a manifest and no precompiled file records a failed build.
const (
	headerName     = "bits/stdc++.h"
	precompiled    = headerName + ".gch"
	maxHeaderBytes = 256 << 20
	headerRetry    = 10 * time.Minute // after a failed build
)

// A header is the precompiled bits/stdc++.h for one compiler and one set of flags.
type header struct {
	headerOptions
	job *job
	out folder
}

// compileC compiles a C or C++ program, and returns the files that the compiler read.
// It uses a precompiled header if there is one, and otherwise has one made for next time.
func (j *job) compileC(ctx context.Context, d dialect, flags []string, out folder) ([]string, error) {
	compile := func(extra ...string) ([]string, error) {
		if linksLibraries(flags) {
			extra = append(extra, traceFlag)
		}
		if err := j.makeC(ctx, d, slices.Concat(flags, extra), out); err != nil {
			return nil, explainC(err)
		}
		return readDependencies(out)
	}
	h := j.header(d, out.expand(flags))
	if h == nil {
		return compile()
	}
	covered, lock := h.claim()
	if lock == nil {
		read, err := compile()
		if err == nil {
			_ = h.prepare(ctx, read, out) // without it, compiling is only slower
		}
		return read, err
	}
	defer func() { _ = lock.Unlock() }()
	read, err := compile("-isystem", string(h.out))
	if _, rejected := errors.AsType[*CompileError](err); !rejected {
		// The program does not depend on the entry, but does on the headers in it.
		return append(outside(h.out, read), covered...), err
	}
	// Only an ordinary compile may reject a program, and its message names no cache.
	if read, err = compile(); err == nil {
		_ = os.Remove(h.out.join(precompiled)) // it is damaged
	}
	return read, err
}

// header returns nil unless precompiling is sure to leave the program's meaning alone.
func (j *job) header(d dialect, flags []string) *header {
	if !canDetach || d.name != dialectCPP.name || os.Getenv("DUIPAI_PRECOMPILE") == "0" || !startsWithHeader(j.files[0].text) {
		return nil
	}
	options, understood := sortFlags(flags)
	dir, err := cacheDir()
	if !understood || err != nil {
		return nil
	}
	key := digest(recipeVersion, precompiled, j.toolIdentity(j.compiler), digest(options.flags...))
	return &header{options, j, folder(filepath.Join(dir, key))}
}

// claim locks a usable header against eviction, and lists the files that it stands for.
// The lock is nil if there is no such header.
func (h *header) claim() ([]string, *flock.Flock) {
	if stamp(h.out.join(precompiled)) == "" {
		return nil, nil
	}
	lock, _ := tryLock(h.out, (*flock.Flock).TryRLock)
	if lock == nil {
		return nil, nil
	}
	built, current := h.current()
	if !current || h.hides(h.job.Dir, built.Read) {
		_ = lock.Unlock()
		return nil, nil
	}
	now := time.Now()
	_ = os.Chtimes(lock.Path(), now, now) // only the order of eviction depends on it
	return built.Read, lock
}

// current reports whether a build has ended, and the system's headers are still as they were.
func (h *header) current() (manifest, bool) {
	built, complete := readManifest(h.out)
	return built, complete && built.Fingerprint == fingerprint("", built.Read)
}

// wanted reports whether the header is missing or outdated, and has not just failed to build.
func (h *header) wanted() bool {
	info, err := os.Stat(h.out.join(manifestName))
	if _, current := h.current(); err != nil || !current {
		return true
	}
	return stamp(h.out.join(precompiled)) == "" && time.Since(info.ModTime()) > headerRetry
}

// prepare starts the header's build and does not wait for it. It is given the files
// that an ordinary compile into program has read.
func (h *header) prepare(ctx context.Context, read []string, program folder) error {
	j := h.job
	system := slices.DeleteFunc(outside(program, read), func(path string) bool {
		return !filepath.IsAbs(path) || slices.ContainsFunc(j.files, func(f source) bool { return f.path == path })
	})
	standard := slices.ContainsFunc(system, func(path string) bool { return strings.HasSuffix(path, "/"+headerName) })
	limit, err := cacheLimit()
	if err != nil || limit < 2*maxHeaderBytes || !standard || h.hides(j.Dir, system) || !h.wanted() {
		return err
	}
	// Clang does not look for precompiled headers along the include path.
	version, err := j.remember(ctx, "version", func(out folder) (string, error) {
		return j.ask(ctx, out, launch{args: []string{j.compiler, "--version"}})
	})
	if err != nil || !strings.Contains(version, "Free Software Foundation") {
		return err
	}
	return h.detach(func() error {
		evict(filepath.Dir(string(h.out)), limit-maxHeaderBytes)
		return h.lay(system)
	})
}

// lay writes all of the entry but the precompiled file. The manifest waits in the scratch folder.
func (h *header) lay(system []string) error {
	const standIn = "#include_next <" + headerName + ">\n" // GCC opens it at a second #include
	pending, err := json.Marshal(manifest{
		Read: system, Fingerprint: fingerprint("", system), Files: map[string]int64{headerName: int64(len(standIn))},
	})
	return errors.Join(err, os.RemoveAll(string(h.out)),
		writeFile(h.out.join(headerName), []byte(standIn)),
		writeFile(h.out.join("source.h"), []byte("#include <"+headerName+">\n")),
		writeFile(filepath.Join(h.out.scratch(), manifestName), pending))
}

// outside returns the paths that are not in a folder.
func outside(f folder, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.HasPrefix(path, string(f)) })
}
