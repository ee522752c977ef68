package project

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"

	"github.com/duipai/duipai/harness/program"
)

// These types read a setting alike from a flag and from duipai.toml, where any value may have quotes or none.

// Switch is on or off.
type Switch bool

// UnmarshalText reads true or false.
func (s *Switch) UnmarshalText(text []byte) error {
	on, err := strconv.ParseBool(string(text))
	if err != nil {
		return errors.New("it must be true or false")
	}
	*s = Switch(on)
	return nil
}

// Number may have a fraction.
type Number float64

// UnmarshalText reads 0.001 or 1e-3.
func (n *Number) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return errors.New("it must be a number, such as 1e-6")
	}
	*n = Number(value)
	return nil
}

// Count is a whole number from 0 up.
type Count uint64

// UnmarshalText reads 010 as ten, and takes 1e6.
func (c *Count) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err == nil {
		*c = Count(n)
		return nil
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil || f < 0 || f > 1<<53 || f != math.Trunc(f) {
		return errors.New("it must be a whole number from 0 up")
	}
	*c = Count(f)
	return nil
}

// Duration is a length of time.
type Duration time.Duration

func (d Duration) String() string { return time.Duration(d).String() }

// UnmarshalText reads 500ms or 2m, and a bare number as seconds.
func (d *Duration) UnmarshalText(text []byte) error {
	value, err := time.ParseDuration(string(text))
	if strings.Trim(string(text), "0123456789.") == "" {
		value, err = time.ParseDuration(string(text) + "s")
	}
	if err != nil {
		return errors.New("it must be a number of seconds, or a time such as 500ms or 2m")
	}
	*d = Duration(value)
	return nil
}

// Shard is one of Count equal shares of a run.
type Shard struct{ Index, Count Count }

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	if s.Index.UnmarshalText([]byte(index)) != nil || s.Count.UnmarshalText([]byte(count)) != nil || s.Index >= s.Count {
		return errors.New("it must be I/N with I from 0 to N-1, such as 0/4")
	}
	return nil
}

// Bytes is an amount of memory.
type Bytes int64

func (b Bytes) String() string {
	if short := units.BytesSize(float64(b)); parseBytes(short) == b {
		return short
	}
	return fmt.Sprintf("%dB", b)
}

// UnmarshalText reads 256MB as 256MiB, as judges do.
func (b *Bytes) UnmarshalText(text []byte) error {
	*b = parseBytes(string(text))
	if *b <= 0 {
		return errors.New("it must be a size, such as 256MiB")
	}
	return nil
}

func parseBytes(text string) Bytes {
	size, _ := units.RAMInBytes(text) // -1 on an error
	return Bytes(size)
}

// Protocol is a protocol by its name.
type Protocol program.Protocol

var protocolNames = []string{program.Testlib: "testlib", program.Kattis: "kattis"}

func (p Protocol) String() string { return protocolNames[p] }

// UnmarshalText reads testlib or kattis.
func (p *Protocol) UnmarshalText(text []byte) error {
	for protocol, name := range protocolNames {
		if strings.EqualFold(name, string(text)) {
			*p = Protocol(protocol)
			return nil
		}
	}
	return errors.New("it must be testlib or kattis")
}
