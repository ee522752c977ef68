/* Makes the program that it is linked into a fork server; warm.go has the protocol.
   Contest programs define their own read, wait and send, so the kernel is called by number. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __GLIBC__
pid_t __fork(void);
#define fork __fork
#endif

enum { SOCKET = 3, BROKEN = 125 };

static struct {
    int64_t child;
    char text[65536 - sizeof(int64_t)];
} request;

static void tell(const int64_t *words, size_t count) {
    if (syscall(SYS_sendto, SOCKET, words, count * sizeof *words, MSG_NOSIGNAL, NULL, 0) < 0) _exit(0);
}

/* The vector of arguments lies just below the environment's, and main gets the same one. */
static void become_program(char **arguments_end) {
    long size, self = syscall(SYS_getpid);
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    do {
        if ((size = syscall(SYS_read, SOCKET, &request, sizeof request)) <= 0) _exit(0);
    } while (request.child != self);
    syscall(SYS_close, SOCKET);
    if (syscall(SYS_chdir, request.text)) _exit(BROKEN);
    for (char *at = (char *)&request + size - 1; at > request.text; at--)
        if (!at[-1]) *--arguments_end = at;
}

/* 101 is the first priority open to programs, so their initialisers run in each child. */
__attribute__((constructor(101))) static void serve(void) {
    int saved = errno;
    if (!getenv("DUIPAI_SERVE")) return; /* the program has executed itself */
    unsetenv("DUIPAI_SERVE");
    for (;;) {
        int status;
        struct rusage usage;
        int64_t child = fork();
        if (child < 0) _exit(BROKEN);
        if (!child) break;
        syscall(SYS_setpgid, (long)child, (long)child);
        tell(&child, 1);
        if (syscall(SYS_wait4, (long)child, &status, 0, &usage) < 0) _exit(BROKEN);
        tell((int64_t[]){status, usage.ru_maxrss}, 2);
    }
    become_program(environ - 1);
    errno = saved;
}
