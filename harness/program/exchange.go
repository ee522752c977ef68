package program

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// A pipe carries one direction of an interaction.
type pipe struct {
	r, w   *os.File
	source *os.File // where the relay reads, if there is one
	copied chan struct{}
}

// open makes the pipe. With a record, a relay in the middle shows it all that passes.
func (p *pipe) open(record func([]byte)) (err error) {
	if p.r, p.w, err = os.Pipe(); err != nil || record == nil {
		return err
	}
	relayed, relay, err := os.Pipe()
	if err != nil {
		return err
	}
	p.source, p.r, p.copied = p.r, relayed, make(chan struct{})
	go func() {
		defer close(p.copied)
		defer relay.Close()
		_, _ = io.Copy(relayWriter{record, relay}, p.source)
	}()
	return nil
}

// close returns once all that was written has been recorded.
func (p *pipe) close() {
	_, _ = p.w.Close(), p.r.Close()
	if p.source != nil {
		// A process that has left its group may hold the pipe for ever.
		timer := time.AfterFunc(rejectionTime, func() { _ = p.source.Close() })
		<-p.copied
		timer.Stop()
		_ = p.source.Close()
	}
}

type relayWriter struct {
	record func([]byte)
	next   *os.File
}

// Write records first, so that a reply is never listed before its query. It goes on when nobody is left to read.
func (w relayWriter) Write(data []byte) (int, error) {
	w.record(data)
	_, _ = w.next.Write(data)
	return len(data), nil
}

// exchangeKept is how many bytes an exchange keeps of its start, and of its end.
const exchangeKept = 32 << 10

// An exchange lists the lines of both sides, in the order in which they were passed on.
type exchange struct {
	mu       sync.Mutex
	text     []byte
	dropped  int    // bytes, just after the first exchangeKept
	openLine string // the prefix of the last line, if that has not ended
	messages int
}

// recorder returns the function that records one side.
func (e *exchange) recorder(prefix string) func([]byte) {
	return func(data []byte) {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.messages++
		for line := range bytes.Lines(data) {
			if e.openLine != prefix {
				e.endLine()
				e.text = append(e.text, prefix...)
			}
			e.text, e.openLine = append(e.text, line...), prefix
			if line[len(line)-1] == '\n' {
				e.openLine = ""
			}
		}
		if len(e.text) > 4*exchangeKept {
			e.dropMiddle()
		}
	}
}

func (e *exchange) endLine() {
	if e.openLine != "" {
		e.text, e.openLine = append(e.text, '\n'), ""
	}
}

func (e *exchange) dropMiddle() {
	excess := len(e.text) - 2*exchangeKept
	if excess > 0 {
		e.text = slices.Delete(e.text, exchangeKept, exchangeKept+excess)
		e.dropped += excess
	}
}

// String is called once the recording is over.
func (e *exchange) String() string {
	e.endLine()
	e.dropMiddle()
	if e.dropped == 0 {
		return string(e.text)
	}
	start, end := e.text[:exchangeKept], e.text[exchangeKept:]
	cutLine, end, _ := bytes.Cut(end, []byte("\n"))
	return fmt.Sprintf("%s\n... %d bytes are left out ...\n%s", bytes.TrimSuffix(start, []byte("\n")), e.dropped+len(cutLine), end)
}
