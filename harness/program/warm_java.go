package program

import (
	"context"

	"github.com/duipai/duipai/harness/internal/toolchain"
	"github.com/duipai/duipai/harness/internal/warm"
)

func warmJava(ctx context.Context, p *Program) (warm.Opener, error) {
	server, err := toolchain.JavaTool(ctx, p.request(), warm.JavaServer())
	if err != nil {
		return nil, err
	}
	return warm.Java(p.artifact.Args, server)
}
