package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/docker/go-units"

	"github.com/duipai/duipai/harness/program"
)

// whole is a flag's count. Unlike pflag's, it reads 010 as ten, and takes 1e6.
type whole uint64

func (*whole) Type() string     { return "N" }
func (w *whole) String() string { return strconv.FormatUint(uint64(*w), 10) }

func (w *whole) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		f, err := strconv.ParseFloat(text, 64)
		if err != nil || f < 0 || f > 1<<53 || f != math.Trunc(f) {
			return errors.New("it must be a whole number from 0 up")
		}
		n = uint64(f)
	}
	*w = whole(n)
	return nil
}

type shard struct{ index, count uint64 }

func (*shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (s *shard) Set(text string) error {
	var index, count whole
	before, after, _ := strings.Cut(text, "/")
	if index.Set(before) != nil || count.Set(after) != nil || index >= count {
		return errors.New("it must be I/N with I from 0 to N-1, such as 0/4")
	}
	*s = shard{uint64(index), uint64(count)}
	return nil
}

// byteSize is an amount of memory. As on judges, 256MB means 256MiB.
type byteSize int64

func (*byteSize) Type() string { return "SIZE" }

func (b *byteSize) String() string {
	if short := units.BytesSize(float64(*b)); parseSize(short) == *b {
		return short
	}
	return fmt.Sprintf("%dB", *b)
}

func (b *byteSize) Set(text string) error {
	if *b = parseSize(text); *b <= 0 {
		return errors.New("it must be a size, such as 256MiB")
	}
	return nil
}

func parseSize(text string) byteSize {
	size, _ := units.RAMInBytes(text) // -1 on an error
	return byteSize(size)
}

type protocol struct{ program.Protocol }

func (*protocol) Type() string { return "testlib|kattis" }

func (p *protocol) String() string {
	if p.Protocol == program.Kattis {
		return "kattis"
	}
	return "testlib"
}

func (p *protocol) Set(text string) error {
	chosen, known := map[string]program.Protocol{"testlib": program.Testlib, "kattis": program.Kattis}[strings.ToLower(text)]
	if !known {
		return errors.New("it must be testlib or kattis")
	}
	p.Protocol = chosen
	return nil
}
