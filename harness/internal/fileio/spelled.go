package fileio

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// spelled is what a program's text shows, for systems on which its runs cannot be watched.
// A name too many does little harm, as learning drops what the program does without.
type spelled struct {
	names []string
	maps  bool // it may read standard input without moving its position
}

const searchLimit = 16 << 20 // bytes of one file

var (
	literal = lazy.Regexp(`"([^"\n]{1,200})"|'([^'\n]{1,200})'`)
	// A compiler has joined the parts of a name, and dropped the lines that are switched off.
	compiledName = lazy.Regexp(`[\w./\\:-]+\.(?i:in|inp|txt)\x00`)
	extension    = lazy.Regexp(`^(?:%s|\{\w*\})?(\.(?i:in|inp|txt))$`)
	stem         = lazy.Regexp(`^[\w-]+$`)
	fileName     = lazy.Regexp(`^[\pL\pN_ ./\\:-]*[\pL\pN]$`)
)

func findNames(c Config) (found spelled) {
	var stems, extensions []string
	for _, source := range c.Sources {
		text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), readStart(source))
		found.maps = found.maps || bytes.Contains(text, []byte("mmap"))
		for _, match := range literal().FindAllSubmatch(text, -1) {
			word := strings.ReplaceAll(string(match[1])+string(match[2]), `\\`, `\`)
			if ending := extension().FindStringSubmatch(word); ending != nil {
				extensions = appendNew(extensions, ending[1])
			} else if fileName().MatchString(word) && (namedAsText(word) || liesBeside(c, word)) {
				found.names = appendNew(found.names, word)
			} else if stem().MatchString(word) {
				stems = appendNew(stems, word)
			}
		}
	}
	if c.Executable != "" {
		binary := readStart(c.Executable)
		found.maps = found.maps || len(c.Sources) == 0 && bytes.Contains(binary, []byte("mmap"))
		found.names = slices.DeleteFunc(found.names, func(name string) bool {
			return isRooted(name) && !bytes.Contains(binary, []byte(name))
		})
		for _, match := range compiledName().FindAll(binary, -1) {
			found.names = appendNew(found.names, string(match[:len(match)-1]))
		}
	}
	for _, name := range stems {
		for _, ending := range extensions {
			found.names = appendNew(found.names, name+ending)
		}
	}
	return found
}

// readStart gives nothing for a file that cannot be read, which then shows no names.
func readStart(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, searchLimit))
	return text
}

func liesBeside(c Config, name string) bool {
	return filepath.Ext(name) != "" && slices.ContainsFunc(c.Beside, func(folder string) bool { return exists(filepath.Join(folder, name)) })
}

// suggest tells a supplier of each name, as if the program had opened it.
func (found spelled) suggest(s *supplier) {
	role := s.plan.config.Role
	if isName(s.plan.config.InputFile) {
		s.read = append(s.read, filepath.Clean(s.plan.config.InputFile))
	}
	for _, name := range found.names {
		produced := role == Generator && namedAsInput(name) || namedAsOutput(name) || namedAsLog(name)
		switch {
		case isRooted(name) && produced:
			if s.plan.config.findsOutput() && !namedAsLog(name) {
				s.wroteOutside = append(s.wroteOutside, name)
			}
		case isRooted(name):
			s.handleOutside(access{reads, name})
		case produced:
			s.handle(access{writes, filepath.Join(s.Folder.Dir, name)})
		default:
			s.handle(access{reads, filepath.Join(s.Folder.Dir, name)})
		}
	}
}
