package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"time"
)

// fileTime is fixed, so that one source and one Go release give the same bytes.
var fileTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func tarball(folder string, members []member) ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressed)
	err := copyEach(members, func(m member, size int) (io.Writer, error) {
		return w, w.WriteHeader(&tar.Header{Name: folder + "/" + m.name, Mode: int64(m.mode), Size: int64(size), ModTime: fileTime})
	})
	err = errors.Join(err, w.Close(), compressed.Close())
	return archive.Bytes(), err
}

func zipFile(folder string, members []member) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := copyEach(members, func(m member, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: folder + "/" + m.name, Method: zip.Deflate, Modified: fileTime}
		header.SetMode(m.mode)
		return w.CreateHeader(header)
	})
	err = errors.Join(err, w.Close())
	return archive.Bytes(), err
}

func copyEach(members []member, create func(m member, size int) (io.Writer, error)) error {
	for _, m := range members {
		data, err := os.ReadFile(m.path)
		if err != nil {
			return err
		}
		w, err := create(m, len(data))
		if err != nil {
			return err
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}
