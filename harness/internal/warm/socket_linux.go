package warm

import (
	"errors"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A socket is our end of the line to a server.
type socket struct {
	fd         int
	processors int32
}

// shortWait ends a read, and with it the time for which a goroutine keeps its processor.
var shortWait = syscall.Timeval{Usec: 4000}

// waiting counts the goroutines in receive.
var waiting atomic.Int32

func socketPair() (ours socket, theirs *os.File, err error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_SEQPACKET|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return ours, nil, os.NewSyscallError("socketpair", err)
	}
	ours, theirs = socket{ends[0], int32(runtime.GOMAXPROCS(0))}, os.NewFile(uintptr(ends[1]), "socket")
	if err := syscall.SetsockoptTimeval(ours.fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &shortWait); err != nil {
		ours.close()
		return ours, nil, errors.Join(err, theirs.Close())
	}
	return ours, theirs, nil
}

// send needs no help from Go's scheduler, as the socket always has room. Waking the
// child often costs us the CPU, and the scheduler would take that for a blocked call.
func (s socket) send(message []byte) error {
	_, _, errno := syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(&message[0])), uintptr(len(message)),
		syscall.MSG_NOSIGNAL|syscall.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// receive first waits without telling Go's scheduler, which would wake other threads
// to look for work at a cost like that of a short run. That wait ends at shortWait, or
// at the signal by which the runtime asks for the processor back.
// With no message after a further wait of so many milliseconds, the error is errSilent.
func (s socket) receive(buffer []byte, milliseconds int) (int, error) {
	spare := waiting.Add(1) <= s.processors
	defer waiting.Add(-1)
	for ; ; spare = true {
		if spare {
			n, _, errno := syscall.RawSyscall(syscall.SYS_READ, uintptr(s.fd), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
			if errno == 0 {
				return int(n), nil
			}
			if errno != syscall.EINTR && errno != syscall.EAGAIN {
				return 0, errno
			}
		}
		if err := s.awaitMessage(milliseconds); err != nil {
			return 0, err
		}
	}
}

const forever = -1

var errSilent = errors.New("no message has come")

func (s socket) awaitMessage(milliseconds int) error {
	for {
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLIN}}, milliseconds)
		if ready == 0 && err == nil {
			return errSilent
		}
		if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

// hangUp shows the end of the stream to the other side, and to a receive in progress.
func (s socket) hangUp() { _ = syscall.Shutdown(s.fd, syscall.SHUT_RDWR) }

func (s socket) close() { _ = syscall.Close(s.fd) }
