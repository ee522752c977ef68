package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const maxMessageBytes = 16 << 10

// A launch is one run of a compiler or another tool.
type launch struct {
	args []string
	env  []string
	dir  string // "" is the request's folder
	// copies pairs each copy of a source with the path to show in its place.
	copies []string
}

// head keeps the start of a compiler's output, where the first error is.
type head struct {
	text []byte
	cut  bool
}

func (h *head) Write(p []byte) (int, error) {
	room := maxMessageBytes - len(h.text)
	h.text = append(h.text, p[:min(room, len(p))]...)
	h.cut = h.cut || len(p) > room
	return len(p), nil
}

// run returns a tool's output. It leaves no process, and no file outside the build folder.
func (j *job) run(ctx context.Context, out folder, l launch) (string, error) {
	limited, cancel := context.WithTimeout(ctx, j.TimeLimit)
	defer cancel()
	var output head
	cmd := exec.CommandContext(limited, l.args[0], l.args[1:]...)
	cmd.Dir = cmp.Or(l.dir, j.Dir)
	cmd.Env = slices.Concat(os.Environ(), []string{"TMPDIR=" + out.scratch(), "TMP=" + out.scratch(), "TEMP=" + out.scratch()}, l.env)
	cmd.Stdout, cmd.Stderr = &output, &output
	if slices.Contains(l.args, traceFlag) {
		trace, err := os.OpenFile(traceFile(out), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return "", err
		}
		defer trace.Close()
		cmd.Stdout = trace
	}
	cmd.WaitDelay = time.Second
	err := runTree(cmd)
	text := strings.TrimSpace(string(output.text))
	if output.cut {
		text += "\n[the rest of the message is left out]"
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return text, nil
	case limited.Err() != nil:
		return "", fmt.Errorf("%s was stopped after %v, the time limit for a build", l.args[0], j.TimeLimit)
	}
	return text, err
}

// compile runs a tool whose failure is the source's fault.
func (j *job) compile(ctx context.Context, out folder, l launch) error {
	output, err := j.run(ctx, out, l)
	if _, rejected := errors.AsType[*exec.ExitError](err); !rejected {
		return err
	}
	output = strings.NewReplacer(append(l.copies, j.readablePath(out), j.shortPath(j.files[0].path))...).Replace(output)
	output = quietFlagNote().ReplaceAllString(output, "")
	output = cmp.Or(output, fmt.Sprintf("%s: %v", l.args[0], err))
	if cause, ok := errors.AsType[*CompileError](j.requireUTF8(j.files[1:])); ok {
		output = cause.Output + "\n" + output
	} else if slices.Contains(j.files[0].text, 0) {
		output = "the file has NUL bytes, so it is binary or UTF-16; save it as UTF-8\n" + output
	}
	return &CompileError{j.Source, output}
}

// ask runs a tool whose failure is its own fault.
func (j *job) ask(ctx context.Context, out folder, l launch) (string, error) {
	output, err := j.run(ctx, out, l)
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		return "", fmt.Errorf("%s does not work (%w); install %s\n%s", l.args[0], err, j.language.install, output)
	}
	return output, err
}
