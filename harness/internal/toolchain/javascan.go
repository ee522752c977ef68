package toolchain

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

const javaName = `[\pL_$][\pL\pN_$]*`

var (
	commentOrString = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	packageClause   = lazy.Regexp(`\bpackage\s+([\pL\pN_$.]+)`)
	javaLandmark    = lazy.Regexp(`[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+(` + javaName + `)|\bvoid\s+main\s*\((\s*(?:final\s+)?(?:java\.lang\.)?String\s*(?:\[|\.\.\.|` + javaName + `\s*\[)|\s*\))`)
	javaReference   = lazy.Regexp(javaName + `(?:\.` + javaName + `)*(?:\.\*)?`)
	javaIdentifier  = lazy.Regexp(`^` + javaName + `$`)
	javaAnnotation  = lazy.Regexp(`@[\w.]+\s*\([^()]*\)`)
)

func withoutCommentsOrStrings(text []byte) string {
	return string(commentOrString().ReplaceAll(text, []byte(" ")))
}

// withValidComments lets comments be in GBK or Latin-1, which javac would reject.
func withValidComments(text []byte) []byte {
	return commentOrString().ReplaceAllFunc(text, func(token []byte) []byte {
		if token[0] != '/' {
			return token
		}
		return bytes.ToValidUTF8(token, []byte("?"))
	})
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// A javaOutline is what a file declares.
type javaOutline struct {
	code      string
	pkg       string
	fileClass string   // what javac wants the file to be called
	mainClass string   // a binary name such as Outer$Inner; "" if there is no main method
	types     []string // those at the top level
}

func (o javaOutline) qualified(class string) string { return strings.TrimPrefix(o.pkg+"."+class, ".") }

func (o javaOutline) path() string {
	return filepath.Join(strings.Split(o.qualified(o.fileClass), ".")...) + ".java"
}

func outlineJava(file source) javaOutline {
	o := javaOutline{code: withoutCommentsOrStrings(file.text)}
	o.pkg = firstGroup(packageClause(), o.code)
	var (
		open            []string // for each open brace, the type that it opens, if any
		mains, bare     []string // classes with main(String[]), and with main()
		declared        string
		public, unnamed bool
	)
	for _, match := range javaLandmark().FindAllStringSubmatch(javaAnnotation().ReplaceAllString(o.code, " "), -1) {
		switch token := match[0]; {
		case token == "{":
			open, declared = append(open, declared), ""
		case token == "}" || token == ";":
			if token == "}" && len(open) > 0 {
				open = open[:len(open)-1]
			}
			declared, public = "", false
		case token == "public":
			public = true
		case match[1] != "":
			declared = match[1]
			if len(open) == 0 {
				o.types = append(o.types, declared)
				if public {
					o.fileClass = cmp.Or(o.fileClass, declared)
				}
			}
		case len(open) == 0:
			unnamed = true
		case slices.Contains(open, ""): // inside a method or an anonymous class
		case strings.HasSuffix(token, ")"):
			bare = append(bare, strings.Join(open, "$"))
		default:
			mains = append(mains, strings.Join(open, "$"))
		}
	}
	if stem := strings.TrimSuffix(filepath.Base(file.path), ".java"); javaIdentifier().MatchString(stem) {
		o.fileClass = cmp.Or(o.fileClass, stem)
	}
	o.fileClass = cmp.Or(o.fileClass, "Main")
	if len(mains) == 0 {
		mains = bare
	}
	switch {
	case unnamed || slices.Contains(mains, o.fileClass):
		o.mainClass = o.fileClass
	case slices.Contains(mains, "Main"):
		o.mainClass = "Main"
	case len(mains) > 0:
		o.mainClass = mains[0]
	}
	return o
}

// javaImports finds the files named after a class that this one mentions and does not declare.
func javaImports(j *job, file source) []string {
	o, dir := outlineJava(file), filepath.Dir(file.path)
	root := strings.TrimSuffix(dir, string(filepath.Separator)+filepath.Join(strings.Split(o.pkg, ".")...))
	references := javaReference().FindAllString(o.code, -1)
	slices.Sort(references)
	references = slices.Compact(references)
	own := outlineJava(j.files[0]).types

	var paths []string
	visible := []string{dir}
	for _, reference := range references {
		parts := strings.Split(reference, ".")
		if len(parts) == 1 || stamp(filepath.Join(root, parts[0])) == "" {
			continue
		}
		if parts[len(parts)-1] == "*" {
			parts = parts[:len(parts)-1]
			visible = append(visible, filepath.Join(root, filepath.Join(parts...)))
		}
		for n := 2; n <= len(parts); n++ {
			paths = append(paths, filepath.Join(root, filepath.Join(parts[:n]...)+".java"))
		}
	}
	mentioned := map[string]bool{}
	for _, reference := range references {
		name, _, _ := strings.Cut(reference, ".")
		mentioned[name+".java"] = !slices.Contains(o.types, name) && !slices.Contains(own, name)
	}
	for _, dir := range visible {
		entries, _ := os.ReadDir(dir) // most imports name no folder here
		for _, entry := range entries {
			if mentioned[entry.Name()] {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}
