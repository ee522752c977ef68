package toolchain

import (
	"archive/zip"
	"bytes"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// planKotlin builds one jar that holds Kotlin's own library too, and runs it as Java's classes are run.
func planKotlin(_ context.Context, j *job) (recipe, error) {
	plan := recipe{flags: j.flags(), command: runBinary}
	if j.language.Compile != "" { // it may not be for the JVM at all
		return plan, nil
	}
	java, err := j.findTool("java")
	if err != nil {
		return plan, err
	}
	plan.env = javaEnv()
	plan.compile = func(ctx context.Context, out folder) ([]string, error) {
		// kotlinc needs UTF-8 and the extension .kt. The name stays, since stack traces show it.
		name := filepath.Base(j.Source)
		source := filepath.Join(out.scratch(), strings.TrimSuffix(name, filepath.Ext(name))+".kt")
		if err := writeFile(source, j.files[0].text); err != nil {
			return nil, err
		}
		args := slices.Concat([]string{j.compiler, source, "-nowarn", "-include-runtime", "-d", out.join(kotlinJar)}, out.expand(plan.flags))
		copies := []string{source, j.shortPath(j.files[0].path)}
		if err := j.compile(ctx, out, launch{args: args, env: plan.env, copies: copies}); err != nil {
			return nil, err
		}
		return nil, j.requireMainClass(out.join(kotlinJar))
	}
	plan.command = func(out folder) []string {
		return append(j.javaCommand(java), "-jar", out.join(kotlinJar))
	}
	return plan, nil
}

const kotlinJar = "main.jar"

// requireMainClass checks the manifest, in which kotlinc names a main function only if there is just one.
func (j *job) requireMainClass(jar string) error {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer archive.Close()
	manifest, err := fs.ReadFile(archive, "META-INF/MANIFEST.MF")
	if err == nil && !bytes.Contains(manifest, []byte("Main-Class:")) {
		return &CompileError{j.Source, "it must have exactly one main function"}
	}
	return err
}
