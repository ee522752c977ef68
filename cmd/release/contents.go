package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const command = "./cmd/duipai"

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// member is a file on disk, with its name and mode in an archive.
type member struct {
	path, name string
	mode       fs.FileMode
}

// pack builds one target, and returns its archive's name and bytes.
func pack(version, target string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	goTool := func(args ...string) (string, error) {
		tool := exec.Command("go", args...)
		tool.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1", "GOARM64=v8.0")
		return output(tool)
	}
	program, extension, compress := "duipai", ".tar.gz", tarball
	if system == "windows" {
		program, extension, compress = "duipai.exe", ".zip", zipFile
	}
	scratch, err := os.MkdirTemp("", "duipai-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	binary := member{filepath.Join(scratch, program), program, 0o755}
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.stampedVersion="+version, "-o", binary.path, command); err != nil {
		return "", nil, err
	}
	docs, docsErr := manual()
	notices, noticesErr := licences(goTool)
	if err := errors.Join(docsErr, noticesErr); err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"duipai", version, system, processor}, "_")
	archive, err = compress(folder, slices.Concat([]member{binary}, docs, notices))
	return folder + extension, archive, err
}

func manual() ([]member, error) {
	members := []member{{"README.md", "README.md", 0o644}}
	err := filepath.WalkDir("docs", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "corpus": // left by trying an example
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			members = append(members, member{file, filepath.ToSlash(file), 0o644})
		}
		return nil
	})
	return members, err
}

// licences finds the notices that the linked libraries ask to have passed on with a binary.
func licences(goTool func(...string) (string, error)) ([]member, error) {
	listing, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}go {{.Root}}{{end}}", command)
	if err != nil {
		return nil, err
	}
	var members []member
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		module, folder, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && noticeName.MatchString(entry.Name()) {
				members = append(members, member{filepath.Join(folder, entry.Name()), path.Join("licences", module, entry.Name()), 0o644})
			}
		}
	}
	return members, nil
}
