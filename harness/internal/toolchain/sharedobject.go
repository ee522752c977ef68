package toolchain

import (
	"context"
	"os/exec"
)

// SharedObject compiles a C source of ours with the system's compiler, or finds it in the cache, and returns its path.
func SharedObject(ctx context.Context, source string) (string, error) {
	compiler, err := exec.LookPath("cc")
	if err != nil {
		return "", err
	}
	j := &job{Request: Request{TimeLimit: defaultTimeLimit}, compiler: compiler}
	out, _, _, err := obtain(ctx, digest(recipeVersion, "shared object", source, j.toolIdentity(compiler)), func(out folder) (manifest, error) {
		if err := writeFile(out.join("library.c"), []byte(source)); err != nil {
			return manifest{}, err
		}
		args := []string{compiler, "-std=gnu11", "-O2", "-fPIC", "-shared", "-w", out.join("library.c"), "-o", out.join("library.so")}
		_, err := j.run(ctx, out, launch{args: args})
		return manifest{}, err
	})
	return out.join("library.so"), err
}
