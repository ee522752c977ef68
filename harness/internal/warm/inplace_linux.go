package warm

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/duipai/duipai/harness/internal/process"
)

const (
	// A run that takes longer gains little from being in place. Leaving it to
	// the other runners means that they alone give the verdicts of limits.
	longestRun  = 100 * time.Millisecond // of the processor
	longestWait = 5 * time.Second

	pollMilliseconds = 10
	argumentRoom     = 4096
)

// span, sharedRun and sharedBatch are span, run and batch of inplace/state.c.
type (
	span struct{ start, size int64 }

	sharedRun struct {
		arguments, input                                  span
		named                                             [3]struct{ path, text span }
		stdout, stderr                                    span
		status, microseconds, peak, readInput, wroteFiles int64
	}

	sharedBatch struct {
		_, count, core, mostMemory int64
		begun, done                atomic.Int64
		runs                       [MostRuns]sharedRun
		requests, stdout           [2 << 20]byte
		stderr                     [256 << 10]byte
	}
)

// in reports false for a span that the program has overwritten.
func (s span) in(room []byte) (text string, fits bool) {
	if s.start < 0 || s.size < 0 || s.size > int64(len(room))-s.start {
		return "", false
	}
	return string(room[s.start:][:s.size]), true
}

// InPlace is the client of a server that makes run after run in one process.
type InPlace struct {
	connection
	mostMemory int64
	mapped     []byte
	batch      *sharedBatch // in mapped
	sequence   uint64
	message    [word]byte
	replies    []Reply
}

// NewInPlace returns a client whose server declines a run that needs over mostMemory bytes.
func NewInPlace(c process.Command, mostMemory int64) *InPlace {
	return &InPlace{connection: connection{command: c}, mostMemory: mostMemory}
}

// Run makes some of the runs, in order. The replies are valid until the next call. With [ErrDeclined],
// the run after them was declined. Any other error means that the program cannot be served.
func (p *InPlace) Run(ctx context.Context, requests []Request) ([]Reply, error) {
	if p.needsLaunch(requests[0].Args) {
		if err := p.start(ctx, requests[0].Args); err != nil {
			return nil, err
		}
	}
	count := p.fill(requests)
	if count == 0 {
		return nil, ErrDeclined
	}
	p.sequence++
	binary.NativeEndian.PutUint64(p.message[:], p.sequence)
	if p.socket.send(p.message[:]) != nil {
		return nil, p.lost()
	}
	err := p.awaitBatch(ctx)
	if err != nil {
		p.connection.Close()
	}
	done := p.batch.done.Load()
	p.replies = p.replies[:0]
	for i := range min(done, count) {
		r := &p.batch.runs[i]
		stdout, stdoutFits := r.stdout.in(p.batch.stdout[:])
		stderr, stderrFits := r.stderr.in(p.batch.stderr[:])
		if !stdoutFits || !stderrFits {
			return nil, errors.New("it has overwritten its server's memory")
		}
		p.replies = append(p.replies, Reply{
			Status: int(r.status), Stdout: stdout, Stderr: stderr, Processor: time.Duration(r.microseconds) * time.Microsecond,
			Peak: r.peak, ReadInput: r.readInput != 0, WroteFiles: r.wroteFiles != 0,
		})
	}
	if err == nil && (done <= 0 || p.batch.begun.Load() > done) {
		err = ErrDeclined
	}
	return p.replies, err
}

func (p *InPlace) start(ctx context.Context, args []string) error {
	p.Close()
	descriptor, err := unix.MemfdCreate("duipai-batch", unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	shared := os.NewFile(uintptr(descriptor), "batch")
	defer shared.Close()
	const size = unsafe.Sizeof(sharedBatch{})
	if err := shared.Truncate(int64(size)); err != nil {
		return err
	}
	if p.mapped, err = unix.Mmap(descriptor, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err != nil {
		return err
	}
	p.batch = (*sharedBatch)(unsafe.Pointer(&p.mapped[0]))
	// No run uses the real stream, but its position must show a read before the snapshot.
	if err := (process.Stream{File: p.command.Stdin}).Set("\n"); err != nil {
		return err
	}
	return p.launch(ctx, "in-place", args, p.message[:], shared)
}

// fill puts as many requests in the batch as fit. Arguments are given as to a fork server, after an empty folder.
func (p *InPlace) fill(requests []Request) (count int64) {
	b := p.batch
	used := 0 // may pass the end of the room
	put := func(texts ...string) span {
		start := used
		for _, text := range texts {
			if used+len(text) <= len(b.requests) {
				copy(b.requests[used:], text)
			}
			used += len(text)
		}
		return span{int64(start), int64(used - start)}
	}
	for _, request := range requests[:min(len(requests), MostRuns)] {
		r := &b.runs[count]
		*r = sharedRun{arguments: put("\x00")}
		for _, arg := range request.Args {
			r.arguments.size += put(arg, "\x00").size
		}
		r.input = put(request.Input)
		for i, file := range request.Files {
			r.named[i].path, r.named[i].text = put(file.Path, "\x00"), put(file.Text)
		}
		if len(request.Args) != p.arity || r.arguments.size > argumentRoom || used > len(b.requests) {
			break
		}
		count++
	}
	b.count, b.core, b.mostMemory = count, int64(Core()), p.mostMemory
	b.begun.Store(0)
	b.done.Store(0)
	return count
}

// awaitBatch returns ErrDeclined as soon as a run has taken too much time or memory.
func (p *InPlace) awaitBatch(ctx context.Context) error {
	var since time.Time // when the run in progress was first seen
	var before process.Usage
	for watched := int64(-1); ; {
		n, err := p.socket.receive(p.message[:], pollMilliseconds)
		switch {
		case n == word && binary.NativeEndian.Uint64(p.message[:]) == p.sequence:
			return nil
		case n == word: // a worker died between batches
			continue
		case !errors.Is(err, errSilent):
			return p.lost()
		case ctx.Err() != nil:
			return ctx.Err()
		}
		usage := p.daemon.Usage()
		if begun := p.batch.begun.Load(); begun != watched {
			watched, since, before = begun, time.Now(), usage
		}
		if usage.Processor-before.Processor > longestRun || usage.Resident > p.mostMemory || time.Since(since) > longestWait {
			return ErrDeclined
		}
	}
}

// Close ends the server's processes. No run is in progress.
func (p *InPlace) Close() {
	p.connection.Close()
	if p.mapped != nil {
		_ = unix.Munmap(p.mapped)
		p.mapped, p.batch = nil, nil
	}
}
