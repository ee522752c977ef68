package toolchain

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/duipai/duipai/harness/internal/lazy"
)

func planNode(_ context.Context, j *job) (recipe, error) {
	if len(j.files) > 1 { // a converted copy would not find its modules
		if err := j.requireUTF8(j.files); err != nil {
			return recipe{}, err
		}
	}
	plan := recipe{flags: j.flags()}
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		if err := j.writeConverted(out); err != nil {
			return nil, err
		}
		if err := j.checkFlags(ctx, out, j.compiler, plan.flags, "-e", "0"); err != nil {
			return nil, err
		}
		paths := []string{j.readablePath(out)}
		for _, module := range j.files[1:] {
			if slices.Contains(j.language.extensions, filepath.Ext(module.path)) {
				paths = append(paths, module.path)
			}
		}
		for _, path := range paths {
			if err := j.compile(ctx, out, launch{args: slices.Concat([]string{j.compiler, "--check"}, out.expand(plan.flags), []string{path})}); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	plan.command = func(out folder) []string {
		return slices.Concat([]string{j.compiler}, nodeLimits(runtime.GOOS, j.Memory), out.expand(plan.flags), []string{j.readablePath(out)})
	}
	return plan, nil
}

// nodeLimits keeps V8's idea of the stack below the real one, which is the memory limit
// on Linux, under 64 MiB on macOS, and fixed in node.exe on Windows.
func nodeLimits(system string, memory int64) []string {
	heap := fmt.Sprintf("--max-old-space-size=%d", heapMiB(memory))
	stack := min(memory/2, 1<<30)
	switch system {
	case "windows":
		return []string{heap}
	case "darwin":
		stack = min(stack, 56<<20)
	}
	return []string{heap, fmt.Sprintf("--stack-size=%d", stack>>10)}
}

// heapMiB leaves room for the virtual machine, so that garbage alone never breaks the limit.
func heapMiB(memory int64) int64 {
	total := memory >> 20
	return max(total-min(total/2, 64), 16)
}

var nodeImport = lazy.Regexp(`\b(?:require|import|from)\s*\(?\s*["'](\.\.?/[^"'\n]*)["']`)

func nodeImports(_ *job, file source) []string {
	var paths []string
	for _, match := range nodeImport().FindAllSubmatch(file.text, -1) {
		path := filepath.Join(filepath.Dir(realPath(file.path)), string(match[1]))
		paths = append(paths, path, path+".js", path+".json", filepath.Join(path, "index.js"))
	}
	return paths
}
