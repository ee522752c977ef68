package warm

import (
	"context"
	"encoding/binary"
	"errors"
	"syscall"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

const requestLimit = 64 << 10

type forkServer struct {
	connection
	affinity affinity
	request  []byte
	reply    [3 * word]byte
}

func newForkServer(c process.Command) Server { return &forkServer{connection: connection{command: c}} }

func (f *forkServer) Start(ctx context.Context, args []string) (process.Child, error) {
	if f.needsLaunch(args) {
		if err := f.launch(ctx, "fork", args, f.reply[:]); err != nil {
			return nil, err
		}
		f.affinity = newAffinity(process.ID(f.daemon.Child))
	} else if err := f.receive(f.reply[:], word); err != nil {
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
	if err := f.receive(f.reply[:], 3*word); err != nil {
		return process.Exit{}, err
	}
	exit := process.ExitOf(syscall.WaitStatus(binary.NativeEndian.Uint64(f.reply[:])))
	exit.Peak = int64(binary.NativeEndian.Uint64(f.reply[word:])) << 10
	exit.Processor = time.Duration(binary.NativeEndian.Uint64(f.reply[2*word:])) * time.Microsecond
	return exit, nil
}
