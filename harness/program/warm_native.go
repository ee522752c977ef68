package program

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/warm"
)

// nativeServer is what a C or C++ build links into a second executable, if anything.
func (p *Program) nativeServer() string {
	if runtime.GOOS != "linux" || !p.wantsServer() {
		return ""
	}
	return warm.NativeServer
}

func warmNative(_ context.Context, p *Program) (warm.Opener, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("fork servers need Linux")
	}
	served, err := p.artifact.Served()
	if err != nil {
		return nil, err
	}
	return func(c process.Command) warm.Server {
		// A sanitized program's symbols are then looked up once. The server removes the variable.
		c.Args, c.Env = []string{served}, append(slices.Clip(c.Env), "LD_BIND_NOW=duipai")
		return warm.Fork(c)
	}, nil
}
