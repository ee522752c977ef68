/* Makes the program that it is linked into a fork server, or an in-place server; warm.go has the protocols.
   Contest programs define their own read, wait and send, so the kernel is called by number. */
#define _GNU_SOURCE
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Each is null unless the program has it. */
pid_t _Fork(void) __attribute__((weak));
void *classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));
void __asan_init(void) __attribute__((weak));
extern const char __ehdr_start[] __attribute__((weak));

enum { SOCKET = 3, BROKEN = 125, HUGE_PAGE = 2 << 20 };

static struct {
    int64_t child;
    char text[65536 - sizeof(int64_t)];
} request;

static void tell(const int64_t *words, size_t count) {
    if (syscall(SYS_sendto, SOCKET, words, count * sizeof *words, MSG_NOSIGNAL, NULL, 0) < 0) _exit(0);
}

static int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }

/* The vector of arguments lies just below the environment's, and main gets the same one. */
static void take_arguments(long size) {
    char **end = environ - 1;
    for (char *at = request.text + size - 1; at > request.text; at--)
        if (!at[-1]) *--end = at;
}

static void await_request(void) {
    long size, self = syscall(SYS_getpid);
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    do {
        if ((size = syscall(SYS_read, SOCKET, &request, sizeof request)) <= 0) _exit(0);
    } while (request.child != self);
    syscall(SYS_close, SOCKET);
    if (syscall(SYS_chdir, request.text)) _exit(BROKEN);
    take_arguments(size - (long)sizeof request.child);
}

/* A fork leaves out the mappings of a file, so each child would fault its code in again.
   A copy in one huge page is inherited at the price of a single entry. */
static void pin_code(void) {
    if (!__ehdr_start) return;
    const char *code = __ehdr_start;
    const ElfW(Phdr) *segment = (const void *)(code + ((const ElfW(Ehdr) *)code)->e_phoff);
    while (segment->p_type == PT_PHDR || segment->p_type == PT_INTERP) segment++;
    if ((uintptr_t)code % HUGE_PAGE || segment[0].p_type != PT_LOAD || segment[0].p_flags != (PF_R | PF_X) ||
        segment[0].p_memsz > HUGE_PAGE || segment[1].p_type != PT_LOAD || segment[1].p_vaddr < (uintptr_t)code + HUGE_PAGE)
        return;
    char *room = mmap(NULL, 2 * HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return;
    char *copy = room + -(uintptr_t)room % HUGE_PAGE;
    syscall(SYS_madvise, copy, HUGE_PAGE, MADV_HUGEPAGE);
    /* Not memcpy, which a sanitizer would stop at the gaps between constants. */
    for (size_t i = 0; i < segment[0].p_memsz; i += sizeof(long)) *(long *)(copy + i) = *(const volatile long *)(code + i);
    if (!syscall(SYS_mprotect, copy, HUGE_PAGE, PROT_READ | PROT_EXEC))
        syscall(SYS_mremap, copy, HUGE_PAGE, HUGE_PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, code);
    syscall(SYS_munmap, room, 2 * HUGE_PAGE);
}

/* The dynamic loader leaves junk on an ordinary process's stack. Zeros here would let
   a variable that was never set pass for 0, and one sign alone for an infinity. */
__attribute__((noinline)) static void fill_stack_with_junk(void) {
    volatile uint32_t junk[2048];
    for (uint32_t i = 0; i < sizeof junk / sizeof *junk; i++) junk[i] = i * 0x9e3779b9U | 0x01010101;
}

/* Does once what every child would do alike, and no program can tell from doing it itself. */
static void prepare(void) {
    const char *binding = getenv("LD_BIND_NOW");
    if (binding && !strcmp(binding, "duipai")) unsetenv("LD_BIND_NOW");
    if (classic_locale) classic_locale(); /* most of the start-up of <iostream> */
    if (__asan_init) { /* it maps a region for each size of block, and this is the size of stdio's buffers */
        void *volatile block = malloc(4096);
        free(block);
    }
    fill_stack_with_junk();
}

/* With one thread there are no locks to reset, and _Fork touches none. */
static pid_t split(void) {
#ifdef __GLIBC__
    pid_t __fork(void);
    return _Fork ? _Fork() : __fork();
#else
    return fork();
#endif
}

/* 101 is the first priority open to programs, so their initialisers run in each child. */
__attribute__((constructor(101))) static void serve(void) {
    int saved = errno;
    const char *mode = getenv("DUIPAI_SERVE");
    if (!mode) return; /* the program has executed itself */
    unsetenv("DUIPAI_SERVE");
    if (!strcmp(mode, "in-place")) {
#ifdef HAS_IN_PLACE
        prepare();
        take_arguments(duipai_run_in_place(request.text));
        errno = saved;
        return;
#else
        _exit(BROKEN);
#endif
    }
    pin_code();
    prepare();
    for (;;) {
        int status;
        struct rusage usage;
        int64_t child = split();
        if (child < 0) _exit(BROKEN);
        if (!child) break;
        syscall(SYS_setpgid, (long)child, (long)child);
        tell(&child, 1);
        if (syscall(SYS_wait4, (long)child, &status, 0, &usage) < 0) _exit(BROKEN);
        tell((int64_t[]){status, usage.ru_maxrss, microseconds(usage.ru_utime) + microseconds(usage.ru_stime)}, 3);
    }
    await_request();
    errno = saved;
}
