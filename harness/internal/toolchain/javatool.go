package toolchain

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
)

// JavaTool compiles the Java files one folder down in sources with the JDK that would
// build the request, or finds them in the cache, and returns the folder of their classes.
func JavaTool(ctx context.Context, r Request, sources fs.FS) (string, error) {
	j, err := newJob(r)
	if err != nil {
		return "", err
	}
	return j.javaTool(ctx, sources)
}

func (j *job) javaTool(ctx context.Context, sources fs.FS) (string, error) {
	names, err := fs.Glob(sources, "*/*.java")
	if err != nil {
		return "", err
	}
	key := []string{recipeVersion, "java tool", j.toolIdentity(j.compiler)}
	for _, name := range names {
		text, err := fs.ReadFile(sources, name)
		if err != nil {
			return "", err
		}
		key = append(key, name, string(text))
	}
	out, _, _, err := obtain(ctx, digest(key...), func(out folder) (manifest, error) {
		if err := os.CopyFS(out.scratch(), sources); err != nil {
			return manifest{}, err
		}
		// Joining strings through invokedynamic would slow the tool's start.
		args := append(javacCommand(j.compiler), "-XDstringConcat=inline", "-d", string(out), "-cp", string(out))
		for _, name := range names {
			args = append(args, filepath.Join(out.scratch(), name))
		}
		_, err := j.ask(ctx, out, launch{args: args})
		return manifest{}, err
	})
	return string(out), err
}
