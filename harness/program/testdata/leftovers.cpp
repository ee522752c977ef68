// Leaves something behind, in the way that its first argument names, and prints what it found of the run before.
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <pthread.h>
#include <stdexcept>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xmmintrin.h>

static volatile int far_away[25'000'000];
static volatile int table[300'000] = {1, 2, 3};
static thread_local int local_total = 100;
static int remembered; // a wrong program's answer, which only the run before could have set

static const int MARK = 20240607;

static int mark(volatile int *cells, long count, long step) {
    int found = 0;
    for (long i = 0; i < count; i += step) found += cells[i] == MARK, cells[i] = MARK;
    return found;
}

static int descend(int depth) {
    volatile int frame[250];
    int found = mark(frame, 250, 50);
    return depth ? descend(depth - 1) + found + (frame[0] != MARK) : found;
}

static void *add(void *total) { return *(int *)total += local_total++, nullptr; }

#define ACT(name) if (!strcmp(argv[1], name))

int main(int, char **argv) {
    int n = 0;
    ACT("unsynced") std::ios::sync_with_stdio(false), std::cin.tie(nullptr);
    ACT("freopen") if (!freopen("a.in", "r", stdin) || !freopen("a.out", "w", stdout)) return 8;
    if (!(std::cin >> n)) return 9;

    ACT("unsynced") std::cout << n << (local_total += n);
    ACT("freopen") printf("%d", n);
    ACT("far") printf("%d %d", mark(far_away, 25'000'000, 100'003), mark(far_away + 1000 * n, 20'000'000, 1'000'003));
    ACT("scattered") printf("%d", mark(far_away + 50'000 * n, 1, 1) + mark(far_away + 1, 1, 1));
    ACT("data") printf("%d %d", table[1] += n, mark(table + 10 * n, 290'000, 1021));
    ACT("malloc") printf("%d", mark((int *)malloc(n << 20), n << 18, 10'007));
    ACT("heap") {
        int found = 0, *blocks[900];
        for (int *&block : blocks) found += mark(block = (int *)malloc(n << 8), n << 6, 61);
        for (int *block : blocks) free(block);
        volatile char *zeros = (char *)calloc(100'000, 1);
        for (int i = 0; i < 100'000; i++) found += zeros[i] != 0;
        printf("%d", found);
    }
    ACT("realloc") {
        int *block = (int *)malloc(1 << 20);
        block[7] = n;
        block = (int *)realloc(block, n << 21);
        printf("%d %d", block[7], mark(block + 8, n << 18, 10'007));
    }
    ACT("stack") printf("%d", descend(n * 500));
    ACT("rounding") {
        volatile double one = 1, tiny = 1e-310;
        volatile long double three = 3;
        printf("%a %La %d %d", one / 3, 1 / three, tiny / 2 > 0, fetestexcept(FE_DIVBYZERO));
        one = one / 0, fesetround(n % 2 ? FE_UPWARD : FE_DOWNWARD), _mm_setcsr(_mm_getcsr() | 0x8040);
    }
    ACT("flags") std::cout << 255 << ' ' << 0.5 << std::hex << std::fixed << std::setprecision(n) << std::setw(9), std::cin >> n >> n;
    ACT("rand") printf("%d %ld", rand(), lrand48()), srand(n);
    ACT("clock") {
        printf("%d", clock() < CLOCKS_PER_SEC / 50);
        while (clock() < CLOCKS_PER_SEC / 40) {}
    }
    ACT("environment") printf("%d %s", !getenv("LEFT"), argv[2]), setenv("LEFT", "1", 1), argv[2][0]++;
    ACT("exceptions") try { throw std::out_of_range("x"); } catch (std::exception &) { atexit([] { puts("bye"); }), exit(n); }
    ACT("closed") printf("%d %d", n, dup(0)), fclose(stdout), fclose(stdin), fputs("said", stderr);
    ACT("files") {
        int earlier = 0, open_file = open("/dev/null", O_RDONLY);
        std::ofstream("tmp", std::ios::app) << n;
        std::ifstream("tmp") >> earlier;
        printf("%d %d", earlier, open_file);
    }
    ACT("mapped") {
        struct stat info;
        fstat(0, &info);
        printf("%ld %s", (long)info.st_size, (char *)mmap(nullptr, info.st_size, PROT_READ, MAP_PRIVATE, 0, 0));
    }
    ACT("forgetful") printf("%d", remembered), remembered = n;

    // These cannot be undone.
    ACT("signals") printf("%d", signal(SIGUSR1, SIG_IGN) == SIG_DFL), raise(SIGUSR1);
    ACT("threads") {
        pthread_t thread;
        pthread_create(&thread, nullptr, add, &n);
        pthread_join(thread, nullptr);
        printf("%d", n);
    }
    ACT("folder") printf("%d", mkdir("made", 0700)), printf("%d", chdir("made"));
    ACT("umask") printf("%d", umask(0777) == 0777);
    ACT("limit") {
        rlimit files, fewer = {50, 50};
        getrlimit(RLIMIT_NOFILE, &files), setrlimit(RLIMIT_NOFILE, &fewer);
        printf("%d", files.rlim_cur == 50);
    }
    ACT("protect") printf("%d", mprotect((void *)((long)(table + 2000) & -4096), 4096, PROT_READ)), table[1000 * n + 5000] = 1;
    ACT("reopened") printf("%d", fgetc(fopen("/dev/stdin", "r")));
    ACT("freed") {
        volatile char *block = (char *)malloc(1 << 22);
        block[9] = 1, free((void *)block);
        printf("%d", block[9]);
    }

    ACT("misbehave") {
        if (n == 1) for (volatile int i = 0;; i = 1) {}
        if (n == 2) for (int i = 0; i < 1 << 21; i++) puts("x");
        if (n == 3) memset((void *)far_away, 1, sizeof far_away);
        if (n == 4) sleep(20);
        if (n == 5) abort();
        printf("%d", n);
    }
}
