package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"unsafe"
)

// Stream is a reusable file behind a standard stream. Unlike a pipe it can be
// mapped, measured and left unread, and nothing blocks on it.
type Stream struct{ *os.File }

// NewStream makes an empty stream: in memory on Linux, and elsewhere in dir,
// which the caller removes after closing the stream.
func NewStream(dir string) (Stream, error) {
	file := memoryFile()
	if file == nil {
		var err error
		file, err = os.CreateTemp(dir, "stream")
		if err != nil {
			return Stream{}, err
		}
	}
	// Descriptors are given out lowest first. Some must be left for measuring runs and finding their output.
	const spareDescriptors = 8
	limit := MachineBounds().OpenFiles
	if int64(file.Fd()) > limit-limit/4-spareDescriptors {
		_ = file.Close()
		return Stream{}, fmt.Errorf("too few file descriptors: ulimit -n allows %d open files; raise it, or lower --jobs", limit)
	}
	return Stream{file}, nil
}

// Set replaces the contents and rewinds.
func (s Stream) Set(text string) error {
	if text != "" {
		// WriteAt does not modify its argument, and a copy could be 100 MB.
		if _, err := s.WriteAt(unsafe.Slice(unsafe.StringData(text), len(text)), 0); err != nil {
			return err
		}
	}
	if err := s.Truncate(int64(len(text))); err != nil {
		return err
	}
	_, err := s.Seek(0, io.SeekStart)
	return err
}

// Clear empties and rewinds. It is quicker than Set for a stream that is mostly empty already.
func (s Stream) Clear() error {
	if size, err := s.Seek(0, io.SeekEnd); size == 0 || err != nil {
		return err
	}
	return s.Set("")
}

// Size is the length of the contents, or 0 if the stream is closed.
func (s Stream) Size() int64 {
	info, err := s.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// Text returns up to n bytes from an offset.
func (s Stream) Text(offset, n int64) (string, error) {
	if n == 0 {
		return "", nil
	}
	buffer := make([]byte, n)
	read, err := s.ReadAt(buffer, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	return unsafe.String(unsafe.SliceData(buffer), read), nil
}
