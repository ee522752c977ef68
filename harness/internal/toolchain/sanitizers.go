package toolchain

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
)

var (
	sanitizeFlags = []string{"-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"}
	sanitizeEnv   = []string{"ASAN_OPTIONS=detect_leaks=0:halt_on_error=1:handle_abort=1", "UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1"}
	// These checks need no library. Each ends the program with a trap instruction, and no report.
	trapFlags = []string{"-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"}
)

// lacksSanitizers reports whether the compiler cannot link the sanitizers' libraries, as MinGW's cannot.
// Only a success is remembered, since the libraries may be installed later.
func (d dialect) lacksSanitizers(ctx context.Context, j *job) (bool, error) {
	_, err := j.remember(ctx, "sanitizers "+d.name, func(out folder) (string, error) {
		empty := filepath.Join(out.scratch(), "empty"+d.extension)
		if err := writeFile(empty, []byte("int main(void) { return 0; }\n")); err != nil {
			return "", err
		}
		return j.run(ctx, out, launch{args: append([]string{j.compiler, empty, "-o", empty + ".exe"}, sanitizeFlags...)})
	})
	if _, rejected := errors.AsType[*exec.ExitError](err); rejected {
		return true, nil
	}
	return false, err
}
