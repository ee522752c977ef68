package warm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

const (
	word         = 8
	launchTime   = 10 * time.Second       // for a server to send its first word
	shutDownTime = 200 * time.Millisecond // for a server to collect its last child and exit
)

// A connection is the process of a fork server or an in-place server, and the line to it.
type connection struct {
	command process.Command
	daemon  *Daemon // nil until launched
	socket  socket
	arity   int
}

// needsLaunch closes a server that was started with another number of arguments, as nothing can change a C program's argc.
func (c *connection) needsLaunch(args []string) bool {
	if len(args) != c.arity {
		c.Close()
	}
	return c.daemon == nil
}

// launch starts the server and receives its first word.
func (c *connection) launch(ctx context.Context, mode string, args []string, reply []byte, shared ...*os.File) error {
	ours, theirs, err := socketPair()
	if err != nil {
		return err
	}
	command := c.command
	command.Args = slices.Concat(command.Args, args)
	// Symbols in shared libraries are then looked up once. The server removes both variables.
	command.Env = append(slices.Clip(command.Env), "LD_BIND_NOW=duipai", "DUIPAI_SERVE="+mode)
	command.Extra = append([]*os.File{theirs}, shared...)
	c.daemon, err = StartDaemon(command)
	_ = theirs.Close()
	if err != nil {
		ours.close()
		return err
	}
	c.socket, c.arity = ours, len(args)

	ctx, cancel := context.WithTimeout(ctx, launchTime)
	defer cancel()
	spare := context.AfterFunc(ctx, c.daemon.Kill)
	if err := c.receive(reply, word); !spare() || err != nil { // it may be killed just after it has answered
		return cmp.Or(err, ctx.Err())
	}
	return c.checkFit()
}

func (c *connection) receive(reply []byte, size int) error {
	if n, err := c.socket.receive(reply, forever); n != size || err != nil {
		return c.lost()
	}
	return nil
}

// lost explains a server that has stopped following the protocol.
func (c *connection) lost() error {
	exit, _ := c.shutDown()
	return fmt.Errorf("its server ended with %s", exit.Cause())
}

// checkFit looks for what a library may have done before the server began, which a fork would not repeat.
func (c *connection) checkFit() error {
	if threads, _ := os.ReadDir("/proc/" + strconv.Itoa(process.ID(c.daemon.Child)) + "/task"); len(threads) > 1 {
		return errors.New("it starts threads while it loads")
	}
	for _, stream := range []*os.File{c.command.Stdin, c.command.Stdout} {
		if offset, _ := stream.Seek(0, io.SeekCurrent); offset != 0 {
			return errors.New("it reads or prints while it loads")
		}
	}
	return nil
}

// shutDown lets the server collect its waiting child, which in a container nobody else may.
func (c *connection) shutDown() (process.Exit, error) {
	c.socket.hangUp()
	defer time.AfterFunc(shutDownTime, c.daemon.Kill).Stop()
	return c.daemon.Wait()
}

func (c *connection) Close() {
	if c.daemon != nil {
		_, _ = c.shutDown()
		c.socket.close()
		c.daemon = nil
	}
}
