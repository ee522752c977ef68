package program

import (
	"context"
	"runtime"

	"github.com/duipai/duipai/harness/internal/toolchain"
	"github.com/duipai/duipai/harness/internal/warm"
)

func (p *Program) wantsServer() bool { return !p.workspace.config.Plain && p.source.Role != Interactor }

// nativeServer is what a C or C++ build links into a second executable, if anything.
func (p *Program) nativeServer() string {
	if runtime.GOOS != "linux" || !p.wantsServer() {
		return ""
	}
	return warm.NativeServer()
}

// addServers gives a source file that has just been built the warm runners of its language.
func (p *Program) addServers(ctx context.Context) {
	own := p.workspace.languages[p.artifact.Language]
	needsLinux := p.artifact.Language != "java"
	if !p.wantsServer() || own.Compile != "" || own.Run != "" || needsLinux && runtime.GOOS != "linux" {
		return
	}
	var err error
	switch p.artifact.Language {
	case "c", "cpp":
		err = p.addNativeServers()
	case "python", "pypy":
		err = p.addPythonServers(ctx)
	case "java":
		err = p.addJavaServer(ctx)
	}
	if err != nil && ctx.Err() == nil {
		p.pool.GiveUpServers(err)
	}
}

func (p *Program) addNativeServers() error {
	served, err := p.artifact.Served()
	if err != nil {
		return err
	}
	launcher := warm.Native(served)
	if warm.HasInPlace && !p.sanitize {
		p.pool.AddInPlace(launcher)
	}
	p.pool.AddServer(launcher.Fork)
	return nil
}

func (p *Program) addPythonServers(ctx context.Context) error {
	library, inPlace := "", warm.HasInPlace && p.artifact.Language == "python"
	if inPlace {
		var err error
		library, err = toolchain.SharedObject(ctx, warm.InPlaceLibrary())
		inPlace = err == nil // with no C compiler there is still the fork server
	}
	launcher, err := warm.Python(p.artifact.Args, p.steering.built, p.workspace.host.Root, library)
	if err != nil {
		return err
	}
	if inPlace {
		p.pool.AddInPlace(launcher)
	}
	p.pool.AddServer(launcher.Fork)
	return nil
}

func (p *Program) addJavaServer(ctx context.Context) error {
	classes, err := toolchain.JavaTool(ctx, p.request(), warm.JavaServer())
	if err != nil {
		return err
	}
	open, err := warm.Java(p.artifact.Args, classes)
	if err == nil {
		p.pool.AddServer(open)
	}
	return err
}
