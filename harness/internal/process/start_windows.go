package process

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

var exceptions = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "access violation",
	windows.STATUS_BREAKPOINT:             "breakpoint",
	windows.STATUS_DLL_NOT_FOUND:          "a DLL was not found",
	windows.STATUS_HEAP_CORRUPTION:        "heap corruption",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "illegal instruction",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "division by zero",
	windows.STATUS_INTEGER_OVERFLOW:       "integer overflow",
	windows.STATUS_STACK_BUFFER_OVERRUN:   "abort or stack buffer overrun",
	windows.STATUS_STACK_OVERFLOW:         "stack overflow",
}

// Start starts a process in a Job Object of its own, which dies with us. The
// same goroutine must then call Wait, directly or through [Watch].
func Start(c Command) (Child, error) {
	handle, err := newJobObject()
	if err != nil {
		return nil, err
	}
	// Suspended, so that it starts nothing before it is in the job; in its own group, so that Ctrl-C is ours alone.
	pid, process, err := syscall.StartProcess(c.Args[0], c.Args, &syscall.ProcAttr{
		Dir:   c.Dir,
		Env:   c.Env,
		Files: []uintptr{c.Stdin.Fd(), c.Stdout.Fd(), c.Stderr.Fd()},
		Sys:   &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP},
	})
	if err != nil {
		_ = windows.CloseHandle(handle)
		return nil, &os.PathError{Op: "start", Path: c.Args[0], Err: err}
	}
	j := &job{handle: handle, process: windows.Handle(process)}
	if err := j.admit(); err != nil {
		_ = windows.TerminateProcess(j.process, 1)
		_, _ = j.Wait()
		return nil, fmt.Errorf("start %s (process %d) in a job: %w", c.Args[0], pid, err)
	}
	return j, nil
}

// newJobObject sets no memory limit: a job's counts committed pages, even of an array that is never touched.
func newJobObject() (windows.Handle, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, os.NewSyscallError("CreateJobObject", err)
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	// Pinned, because the address travels as an integer.
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		_ = windows.CloseHandle(handle)
		return 0, os.NewSyscallError("SetInformationJobObject", err)
	}
	return handle, nil
}

type job struct {
	process windows.Handle
	mu      sync.Mutex
	handle  windows.Handle // 0 once closed
}

func (j *job) admit() error {
	if err := windows.AssignProcessToJobObject(j.handle, j.process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(j.process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (j *job) Wait() (Exit, error) {
	var code uint32
	_, err := windows.WaitForSingleObject(j.process, windows.INFINITE)
	if err == nil {
		err = windows.GetExitCodeProcess(j.process, &code)
	}
	exit := Exit{Status: int(code), Peak: totalsOf(j.process).Peak}
	if name, known := exceptions[windows.NTStatus(code)]; known {
		exit.Signal = fmt.Sprintf("exception 0x%08X (%s)", code, name)
	} else if code>>28 == 0xC {
		exit.Signal = fmt.Sprintf("exception 0x%08X", code)
	}

	j.Kill()
	j.mu.Lock()
	defer j.mu.Unlock()
	await(func() bool { return len(j.members()) == 0 })
	exit.Processor = j.processorTime()
	_ = windows.CloseHandle(j.process)
	_ = windows.CloseHandle(j.handle)
	j.handle = 0
	return exit, err
}

func (j *job) Kill() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle != 0 {
		_ = windows.TerminateJobObject(j.handle, 1)
	}
}

func (j *job) Usage() (total Usage) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle == 0 {
		return total
	}
	for _, pid := range j.members() {
		process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.PROCESS_VM_READ, false, uint32(pid))
		if err != nil {
			continue
		}
		usage := totalsOf(process)
		usage.Ready = readyThreads(pid)
		total.add(usage)
		_ = windows.CloseHandle(process)
	}
	total.Processor = j.processorTime()
	return total
}

// Totals measures the first process alone of a child from [Start], and leaves out
// its ready threads. It is much quicker than Usage.
func Totals(child Child) Usage {
	j := child.(*job)
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle == 0 {
		return Usage{}
	}
	return totalsOf(j.process)
}

// processorTime covers every process that has been in the job.
func (j *job) processorTime() time.Duration {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [2]int64
		_            [4]uint32
	}
	queryJob(j.handle, windows.JobObjectBasicAccountingInformation, &accounts)
	return time.Duration(accounts.user+accounts.kernel) * timeUnit
}

// members lists the job's live processes, or as many as fit.
func (j *job) members() []uintptr {
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		_, listed uint32
		pids      [256]uintptr
	}
	queryJob(j.handle, windows.JobObjectBasicProcessIdList, &list)
	return list.pids[:list.listed]
}

func queryJob[T any](job windows.Handle, class int32, answer *T) {
	var pinner runtime.Pinner
	pinner.Pin(answer)
	defer pinner.Unpin()
	_ = windows.QueryInformationJobObject(job, class, uintptr(unsafe.Pointer(answer)), uint32(unsafe.Sizeof(*answer)), nil)
}
