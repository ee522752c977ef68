package warm

import (
	"bufio"
	"context"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

//go:embed java/*.java
var javaServer embed.FS

// JavaServer holds the sources of the classes that [Java] needs.
func JavaServer() fs.FS { return javaServer }

// The JVM's standard input and output are pipes, and each run opens the slot's streams by path.
// A request is the number of arguments, then each one's length and bytes; numbers are 32-bit
// and big-endian. A reply begins with one of these bytes. A JVM that cannot be used again
// exits with the run's status in place of a reply.
const (
	javaReady   = 'R' // once, at the start
	javaRefused = 'X' // in its place; the reason follows, up to the end of the stream
	javaEnded   = 'E' // the run's status follows
	javaPulse   = '.' // at any time, to learn whether we are still there
)

const (
	javaLaunchTime = 30 * time.Second
	// Serving is given up after this many JVMs in a row have quit in their first run or two.
	shortLivesAllowed, shortLife = 3, 2
)

// Options that Java 8 lacks are ignored there.
var javaServerOptions = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "--add-opens=java.base/java.lang=ALL-UNNAMED",
	"-Xlog:disable",                  // its warnings go to standard output
	"-XX:-OmitStackTraceInFastThrow", // or a warm JDK throws exceptions with no message
}

// Java prepares long-lived JVMs for a command that ends in "-cp FOLDER CLASS".
// The folder named by server holds the classes of [JavaServer].
func Java(command []string, server string) (Opener, error) {
	options, program := command[:len(command)-3], command[len(command)-2:]
	if len(filepath.SplitList(program[0])) > 1 {
		return nil, errors.New("it has libraries on its class path")
	}
	return func(c process.Command) Server {
		paths := []string{pathOf(c.Stdin), pathOf(c.Stdout), pathOf(c.Stderr)}
		c.Args = slices.Concat(options, javaServerOptions, []string{"-cp", server, "duipai.Server"}, program, paths)
		return &javaClient{command: c}
	}, nil
}

// pathOf names a stream for another process. On Linux it is in memory, and has no name of its own.
func pathOf(stream *os.File) string {
	if filepath.IsAbs(stream.Name()) {
		return stream.Name()
	}
	return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), stream.Fd())
}

type javaClient struct {
	command    process.Command
	jvm        *jvm // nil until launched
	shortLives int
}

// A jvm is one process, and the Child of each run in it.
type jvm struct {
	*Daemon
	requests, replies *os.File
	reader            *bufio.Reader
	runs              int
	before            process.Usage // when it was last ready for a run
}

func (c *javaClient) Start(ctx context.Context, args []string) (process.Child, error) {
	if c.jvm != nil && c.jvm.gone() {
		c.Close()
	}
	if c.shortLives >= shortLivesAllowed {
		return nil, errors.New("it leaves threads running or memory in use when it ends")
	}
	if c.jvm == nil {
		if err := c.launch(ctx); err != nil {
			return nil, err
		}
	}
	request := binary.BigEndian.AppendUint32(nil, uint32(len(args)))
	for _, arg := range args {
		request = append(binary.BigEndian.AppendUint32(request, uint32(len(arg))), arg...)
	}
	if _, err := c.jvm.requests.Write(request); err != nil {
		return nil, fmt.Errorf("its JVM has gone: %w", err)
	}
	if c.jvm.runs++; c.jvm.runs > shortLife {
		c.shortLives = 0
	}
	return &javaRun{client: c, jvm: c.jvm, before: c.jvm.before}, nil
}

func (c *javaClient) launch(ctx context.Context) (err error) {
	j, command := &jvm{}, c.command
	if command.Stdin, j.requests, err = os.Pipe(); err != nil {
		return err
	}
	if j.replies, command.Stdout, err = os.Pipe(); err == nil {
		j.Daemon, err = StartDaemon(command)
	}
	_, _ = command.Stdin.Close(), command.Stdout.Close()
	if err != nil {
		_, _ = j.requests.Close(), j.replies.Close()
		return err
	}
	c.jvm, j.reader = j, bufio.NewReader(j.replies)

	ctx, cancel := context.WithTimeout(ctx, javaLaunchTime)
	defer cancel()
	spare := context.AfterFunc(ctx, j.Kill)
	defer spare()
	switch kind, _ := j.nextReply(); kind {
	case javaReady:
		if spare() { // or else it is killed just after it has answered
			j.before = process.Totals(j.Child)
			return nil
		}
	case javaRefused:
		reason, _ := io.ReadAll(j.reader)
		return errors.New(string(reason))
	}
	return errors.New("its long-lived JVM did not start")
}

func (c *javaClient) Close() {
	if j := c.jvm; j != nil {
		j.Kill()
		_, _ = j.Wait()
		_, _ = j.requests.Close(), j.replies.Close()
		c.jvm = nil
	}
}

func (j *jvm) gone() bool {
	select {
	case <-j.Ended():
		return true
	default:
		return false
	}
}

func (j *jvm) nextReply() (byte, error) {
	for {
		if kind, err := j.reader.ReadByte(); kind != javaPulse || err != nil {
			return kind, err
		}
	}
}

// A javaRun is one run in a JVM. Killing it kills the JVM.
type javaRun struct {
	client *javaClient
	jvm    *jvm
	before process.Usage
	state  atomic.Int32
}

const (
	runGoing = iota
	runOver
	runKilled
)

func (r *javaRun) Usage() process.Usage { return r.share(r.jvm.Usage()) }

// share leaves out what the JVM used before this run.
func (r *javaRun) share(usage process.Usage) process.Usage {
	usage.Processor = max(usage.Processor-r.before.Processor, 0)
	if usage.Peak <= r.before.Peak {
		usage.Peak = usage.Resident
	}
	return usage
}

func (r *javaRun) Kill() {
	if r.state.CompareAndSwap(runGoing, runKilled) {
		r.jvm.Kill()
	}
}

func (r *javaRun) Wait() (process.Exit, error) {
	var status int32
	kind, err := r.jvm.nextReply()
	if kind == javaEnded {
		err = binary.Read(r.jvm.reader, binary.BigEndian, &status)
	} else if err == nil {
		return process.Exit{}, errors.New("it writes to its JVM's own standard output")
	}
	if err == nil && r.state.CompareAndSwap(runGoing, runOver) {
		r.jvm.before = process.Totals(r.jvm.Child)
		usage := r.share(r.jvm.before)
		exit := process.Exit{Status: int(uint8(status)), Peak: usage.Peak, Processor: usage.Processor}
		if runtime.GOOS == "windows" {
			exit.Status = int(uint32(status))
		}
		return exit, nil
	}
	exit, err := r.jvm.Wait()
	exit.Processor = max(exit.Processor-r.before.Processor, 0)
	if r.state.CompareAndSwap(runGoing, runOver) && r.jvm.runs <= shortLife {
		r.client.shortLives++
	}
	return exit, err
}
