package warm

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

const (
	word         = 8
	requestLimit = 64 << 10
	launchTime   = 10 * time.Second       // for a server to offer its first child
	shutDownTime = 200 * time.Millisecond // for a server to collect its last child and exit
)

// Fork returns the client of a fork server, which the command starts. The first
// run's arguments follow the command's, and all runs get as many as that one.
func Fork(c process.Command) Server { return &forkServer{command: c} }

type forkServer struct {
	command  process.Command
	daemon   *Daemon // nil until launched
	socket   socket
	affinity affinity
	arity    int
	request  []byte
	reply    [3 * word]byte
}

func (f *forkServer) Start(ctx context.Context, args []string) (process.Child, error) {
	if len(args) != f.arity { // nothing can change a C program's argc
		f.Close()
	}
	var err error
	if f.daemon == nil {
		err = f.launch(ctx, args)
	} else {
		err = f.receive(word)
	}
	if err != nil {
		return nil, err
	}
	f.request = append(append(append(f.request[:0], f.reply[:word]...), f.command.Dir...), 0)
	for _, arg := range args {
		f.request = append(append(f.request, arg...), 0)
	}
	if len(f.request) > requestLimit {
		return nil, errors.New("its arguments are too long for a fork server")
	}
	pid := int(binary.NativeEndian.Uint64(f.reply[:]))
	if f.affinity.follow(pid) != nil || f.socket.send(f.request) != nil {
		return nil, f.lost()
	}
	return process.Adopt(pid, f.wait), nil
}

// wait trusts ru_maxrss, which a fork, unlike an exec, does not carry over from us.
func (f *forkServer) wait() (process.Exit, error) {
	if err := f.receive(3 * word); err != nil {
		return process.Exit{}, err
	}
	exit := process.ExitOf(syscall.WaitStatus(binary.NativeEndian.Uint64(f.reply[:])))
	exit.Peak = int64(binary.NativeEndian.Uint64(f.reply[word:])) << 10
	exit.Processor = time.Duration(binary.NativeEndian.Uint64(f.reply[2*word:])) * time.Microsecond
	return exit, nil
}

func (f *forkServer) receive(size int) error {
	if n, err := f.socket.receive(f.reply[:]); n != size || err != nil {
		return f.lost()
	}
	return nil
}

// lost explains a server that has stopped following the protocol.
func (f *forkServer) lost() error {
	exit, _ := f.shutDown()
	return fmt.Errorf("its fork server ended with %s", exit.Cause())
}

// launch starts the server and receives its first child's id.
func (f *forkServer) launch(ctx context.Context, args []string) error {
	ours, theirs, err := socketPair()
	if err != nil {
		return err
	}
	c := f.command
	c.Args, c.Env, c.Extra = slices.Concat(c.Args, args), append(slices.Clip(c.Env), "DUIPAI_SERVE=1"), []*os.File{theirs}
	f.daemon, err = StartDaemon(c)
	_ = theirs.Close()
	if err != nil {
		ours.close()
		return err
	}
	f.socket, f.affinity, f.arity = ours, newAffinity(process.ID(f.daemon.Child)), len(args)

	ctx, cancel := context.WithTimeout(ctx, launchTime)
	defer cancel()
	spare := context.AfterFunc(ctx, f.daemon.Kill)
	if err := f.receive(word); !spare() || err != nil { // it may be killed just after it has answered
		return cmp.Or(err, ctx.Err())
	}
	return f.checkFit()
}

// checkFit looks for what a library may have done before the server began, which a fork would not repeat.
func (f *forkServer) checkFit() error {
	if threads, _ := os.ReadDir("/proc/" + strconv.Itoa(process.ID(f.daemon.Child)) + "/task"); len(threads) > 1 {
		return errors.New("it starts threads while it loads")
	}
	for _, stream := range []*os.File{f.command.Stdin, f.command.Stdout} {
		if offset, _ := stream.Seek(0, io.SeekCurrent); offset != 0 {
			return errors.New("it reads or prints while it loads")
		}
	}
	return nil
}

// shutDown lets the server collect its waiting child, which in a container nobody else may.
func (f *forkServer) shutDown() (process.Exit, error) {
	f.socket.hangUp()
	defer time.AfterFunc(shutDownTime, f.daemon.Kill).Stop()
	return f.daemon.Wait()
}

func (f *forkServer) Close() {
	if f.daemon != nil {
		_, _ = f.shutDown()
		f.socket.close()
		f.daemon = nil
	}
}
