/* What the parts of the in-place server share. inplace.go has the protocol, and joins these files.
   The server calls the kernel directly: the C library's state belongs to the program. */
#pragma once
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, LINE_DESCRIPTOR = 3, SHARED_DESCRIPTOR = 4 };
enum { MOST_RUNS = 64, MOST_NAMED = 3, REQUEST_ROOM = 2 << 20, STDOUT_ROOM = 2 << 20, STDERR_ROOM = 256 << 10, ARGUMENT_ROOM = 4096 };
enum { MOST_REGIONS = 256, MOST_MAPPINGS = 256, MOST_FILES = 64, MOST_SAVED = 1 << 15, MOST_DIRTY = 1 << 17, SCAN_STEP = 4096 };
/* How a worker exits. */
enum { HUNG_UP = 0, DECLINED = 1, RETIRED = 2, UNFIT = 3 };

typedef struct { int64_t start, size; } span;
typedef struct { long start, end; } range;

typedef struct {
    span arguments, input;  /* in requests */
    struct { span path, text; } named[MOST_NAMED]; /* files to read that are not on the disk; a path ends in NUL */
    span output[2];         /* in out and err */
    int64_t status, microseconds, peak, read_input, wrote_files;
} run;

/* The memory that duipai shares with us. */
typedef struct {
    int64_t sequence, count, core, most_memory, begun, done;
    run runs[MOST_RUNS];
    char requests[REQUEST_ROOM], out[STDOUT_ROOM], err[STDERR_ROOM];
} batch;

/* The kinds of file. The first three are the standard streams. */
enum { STDIN, STDOUT, STDERR, NAMED, REAL };

typedef struct {
    int kind, real;
    span *text; /* in the shared memory, unless it is real */
    long position;
} file;

/* All that the server changes after the snapshot. It lies outside the memory that is rewound. */
static struct state {
    char stack[64 << 10];
    batch *shared;
    run *current;
    char *arguments;
    long core, runs, microseconds_before;

    range regions[MOST_REGIONS], code[MOST_REGIONS], *stack_region;
    range blanks[MOST_REGIONS]; /* long stretches that held nothing at the snapshot, such as large static arrays */
    long region_count, code_count, blank_count, blank_pages, patch_count;
    long scans, drops_blanks;
    long saved[MOST_SAVED], saved_count; /* the pages that the snapshot holds, in order */
    char *snapshot;
    struct { long page; const char *source; } dirty[MOST_DIRTY];
    long dirty_count, first_dirty_count, surplus, faults, pagemap, first_peak;
    uint64_t entries[SCAN_STEP];

    long first_break, kept_break, program_break;
    range mappings[MOST_MAPPINGS];
    long mapping_count;

    file files[MOST_FILES], *descriptors[MOST_FILES];
    long file_count, file_bytes;
    struct stat stream_status;
    char folder[PAGE]; /* the working folder, with a slash at its end */
    char maps[128 << 10];
} *state;

/* The only instructions from which a worker's system calls reach the kernel. */
__attribute__((visibility("hidden"))) long duipai_gate(long, long, long, long, long, long, long number);
__attribute__((visibility("hidden"))) extern const char duipai_signal_return[], duipai_gate_end[];
__asm__(".pushsection .text\n"
        "duipai_gate: mov %rcx, %r10; mov 8(%rsp), %rax; syscall; ret\n"
        "duipai_signal_return: mov $15, %eax; syscall; ud2\n" /* rt_sigreturn */
        "duipai_gate_end:\n"
        ".popsection");

#define KERNEL_(number, a, b, c, d, e, f, ...) duipai_gate((long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f), number)
/* Makes a system call. An error is returned as its negated number. */
#define KERNEL(...) KERNEL_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

static _Noreturn void quit(int status) {
    for (;;) KERNEL(SYS_exit_group, status);
}

/* Leaves this run to the next runner. */
static _Noreturn void decline(void) { quit(DECLINED); }

static long needed(long result) {
    if (result < 0) quit(UNFIT);
    return result;
}

static long lesser(long a, long b) { return a < b ? a : b; }

static void copy(void *to, const void *from, long size) { __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory"); }

static int begins_with(const char *text, const char *prefix) {
    while (*prefix && *text == *prefix) text++, prefix++;
    return !*prefix;
}

/* Maps memory between two unreadable gaps, which keep a program's overruns out of it. */
static void *map_apart(long size, int flags, int descriptor) {
    const long gap = 16 << 20;
    long room = needed(KERNEL(SYS_mmap, 0, size + 2 * gap, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1));
    return (void *)needed(KERNEL(SYS_mmap, room + gap, size, PROT_READ | PROT_WRITE, flags | MAP_FIXED, descriptor));
}
