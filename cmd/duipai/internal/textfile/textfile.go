// Package textfile reads text files as people save them.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTextBytes = 1 << 30

// Read reads a file, or stdin for "-". It undoes a BOM, UTF-16 and CRLF.
func Read(path string) (string, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", err
		}
		defer file.Close()
	}
	tooLarge := fmt.Errorf("%s is over 1 GiB", file.Name())
	if info, err := file.Stat(); err == nil && info.Size() > maxTextBytes {
		return "", tooLarge
	}
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTextBytes+1))
	if size > maxTextBytes {
		return "", tooLarge
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n"), err
}
