// Misbehaves in the way that its first argument names.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char block[1 << 16];
char untouched[1500 << 20];

static long descend(long depth) {
    volatile char frame[100];
    frame[0] = 1;
    long below = depth ? descend(depth - 1) : 0;
    return below + frame[0];
}

static void flood(FILE *file) {
    for (int i = 0; i < 16384; i++) fwrite(block, 1, sizeof block, file);
}

static void record_pid(const char *path) {
    FILE *file = fopen(path, "a");
    fprintf(file, "%d\n", (int)getpid());
    fclose(file);
}

#define ACT(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv) {
    alarm(30);
    ACT("slow-once") {
        if (!mkdir(argv[2], 0700)) sleep(20);
        argv[1] = "copy";
    }
    ACT("copy") for (size_t n; (n = fread(block, 1, sizeof block, stdin));) fwrite(block, 1, n, stdout);
    ACT("print") fputs(argv[2], stdout);
    ACT("recurse") printf("%ld", descend(1000000));
    ACT("bottomless") printf("%ld", descend(100000000));
    ACT("spin") for (volatile int i = 0;; i = 1) {}
    ACT("sleep") sleep(20);
    ACT("flood") flood(stdout);
    ACT("flood-stderr") flood(stderr);
    ACT("flood-file") flood(fopen(argv[2], "w"));
    ACT("allocate") for (int i = 0; i < 1024; i++) {
        volatile char *memory = malloc(1 << 20);
        for (int j = 0; j < 1 << 20; j += 4096) memory[j] = 1;
    }
    ACT("untouched") printf("%d", ++untouched[argc << 28]);
    ACT("assert") assert(argc == 99);
    ACT("segfault") *(volatile int *)(long)argc = 1;
    ACT("exit") return fputs(argc > 3 ? argv[3] : "", stderr), atoi(argv[2]);
    ACT("chatter") {
        for (int i = 0; i < 10000; i++) fprintf(stderr, "line %d\n", i);
        return 10;
    }
    ACT("mmap") {
        struct stat info;
        fstat(0, &info);
        fwrite(mmap(0, info.st_size, PROT_READ, MAP_PRIVATE, 0, 0), 1, info.st_size, stdout);
    }
    ACT("core") {
        struct rlimit limit;
        getrlimit(RLIMIT_CORE, &limit);
        printf("%d", limit.rlim_cur > 1);
    }
    ACT("record") {
        FILE *file = fopen(argv[2], "w");
        fprintf(file, "%d %d", (int)getpid(), (int)getppid());
        fclose(file);
        sleep(20);
    }
    ACT("family") { // family PIDFILE stay|leave
        int ready[2];
        if (pipe(ready)) return 1;
        int child = !fork();
        record_pid(argv[2]);
        close(ready[1]);
        if (read(ready[0], block, 1) || child || !strcmp(argv[3], "stay")) sleep(20);
    }
    ACT("daemon") { // daemon PIDFILE
        int ready[2];
        if (pipe(ready)) return 1;
        if (!fork()) {
            if (setsid() < 0 || chdir("/") || fork()) _exit(0);
            record_pid(argv[2]);
            close(ready[1]);
            sleep(20);
            _exit(0);
        }
        close(ready[1]);
        return read(ready[0], block, 1);
    }

    // Solvers for an interactor that sends a number and wants it doubled.
    int n;
    ACT("double") if (scanf("%d", &n) == 1) printf("%d\n", 2 * n);
    ACT("unflushed") if (scanf("%d", &n) == 1) printf("%d\n", 2 * n), n = getchar(), n = getchar();
    ACT("wrong-then") {
        puts("-1");
        fflush(stdout);
        if (!strcmp(argv[2], "read")) while (getchar() != EOF) {}
        if (!strcmp(argv[2], "write")) flood(stdout);
        if (!strcmp(argv[2], "sleep")) sleep(20);
        abort();
    }
    ACT("right-then") if (scanf("%d", &n) == 1) {
        printf("%d\n", 2 * n);
        fflush(stdout);
        if (!strcmp(argv[2], "read")) while (getchar() != EOF) {}
        if (!strcmp(argv[2], "write")) flood(stdout);
        if (!strcmp(argv[2], "sleep")) sleep(20);
        if (!strcmp(argv[2], "abort")) abort();
    }
    return 0;
}
