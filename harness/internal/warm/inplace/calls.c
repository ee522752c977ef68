/* Answers every system call that a run makes. One that is not listed here declines the run. */
#pragma once
#include "files.c"

static _Noreturn void end_run(int status);

/* The processor's clocks start from zero in each run. */
static long read_clock(int clock, struct timespec *time) {
    if (clock < 0) decline();
    long error = KERNEL(SYS_clock_gettime, clock, time);
    if (error || clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID) return error;
    long nanoseconds = time->tv_sec * 1000000000 + time->tv_nsec - 1000 * state->microseconds_before;
    *time = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}

__attribute__((used)) static long answer(long number, const long *a) __asm__("duipai_answer");
static long answer(long number, const long *a) {
    enum { WAKE_PRIVATE = 129 };
    switch (number) {
    case SYS_exit_group: end_run(a[0] & 255);

    case SYS_brk: return move_break(a[0]);
    case SYS_mmap: return map_file(a);
    case SYS_munmap: return unmap(a[0], a[1]);
    case SYS_mremap: return remap(a[0], a[1], a[2], a[3]);
    case SYS_mprotect:
    case SYS_madvise: own_mapping(a[0], a[1]); break;

    case SYS_open: return open_file(AT_FDCWD, a[0], a[1], a[2]);
    case SYS_openat: return open_file(a[0], a[1], a[2], a[3]);
    case SYS_close: return close_descriptor(a[0]);
    case SYS_dup: return add_descriptor(file_of(a[0]));
    case SYS_dup2:
    case SYS_dup3: return replace_descriptor(a[0], a[1]);
    case SYS_read: return read_file(file_of(a[0]), a[1], a[2]);
    case SYS_write: return write_file(file_of(a[0]), a[1], a[2]);
    case SYS_writev: return write_pieces(file_of(a[0]), (const struct iovec *)a[1], (int)a[2]);
    case SYS_lseek: return seek_file(file_of(a[0]), a[1], (int)a[2]);
    case SYS_ioctl: return control_file(file_of(a[0]), (unsigned)a[1], (int *)a[2]);
    case SYS_fcntl: return file_flags(file_of(a[0]), (int)a[1], (int)a[2]);
    case SYS_fstat: return describe_file(file_of(a[0]), (struct stat *)a[1]);
    case SYS_newfstatat:
        if (a[3] & AT_EMPTY_PATH && !*(const char *)a[1]) return describe_file(file_of(a[0]), (struct stat *)a[2]);
        require_ordinary_path(a[0], a[1]);
        break;
    case SYS_pread64:
    case SYS_getdents64:
        if (file_of(a[0])->kind != REAL) decline();
        return KERNEL(number, file_of(a[0])->real, a[1], a[2], a[3]);

    case SYS_futex: /* there is no other thread to wake */
        if ((int)a[1] != WAKE_PRIVATE) decline();
        return 0;
    case SYS_clock_gettime: return read_clock((int)a[0], (struct timespec *)a[1]);

    /* The rest only ask, and their answers do not depend on earlier runs. */
    case SYS_stat:
    case SYS_lstat:
    case SYS_access:
    case SYS_readlink: require_ordinary_path(AT_FDCWD, a[0]); break;
    case SYS_prlimit64:
        if (a[2]) decline();
        break;
    case SYS_getcwd:
    case SYS_getrandom:
    case SYS_gettimeofday:
    case SYS_time:
    case SYS_clock_getres:
    case SYS_sysinfo:
    case SYS_uname: break;
    default: decline();
    }
    return KERNEL(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
