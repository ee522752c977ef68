package program

import (
	"context"
	"runtime"

	"github.com/duipai/duipai/harness/internal/warm"
)

func warmPython(_ context.Context, p *Program) (warm.Opener, error) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	return warm.Python(p.artifact.Args, p.steering.built, p.workspace.root)
}
