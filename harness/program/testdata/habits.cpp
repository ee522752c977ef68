// Adds two numbers, in the way that its first argument names.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <iostream>
#include <pthread.h>
#include <stdexcept>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int first_number() {
    int n = 0;
    return scanf("%d", &n) == 1 ? n : -1;
}

int first = first_number(), total, second;
thread_local int local_total = 100;

struct Farewell {
    bool wanted;
    ~Farewell() { if (wanted) std::cout << "bye " << total; }
} farewell;

static void *add(void *) {
    total += local_total;
    return nullptr;
}

#define ACT(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv) {
    alarm(30);
    if (scanf("%d", &second) != 1) return 9;
    total += first + second;
    ACT("globals") std::cout << total << ' ' << (local_total += total);
    ACT("unsynced") std::ios::sync_with_stdio(false), std::cout << total;
    ACT("destructor") farewell.wanted = true;
    ACT("exit") printf("%d", total), exit(0);
    ACT("_exit") printf("%d", total), fflush(stdout), printf(" lost"), _exit(3);
    ACT("atexit") atexit([] { printf("at exit %d", total); });
    ACT("throw") throw std::runtime_error("thrown");
    ACT("catch") try { throw total; } catch (int n) { printf("%d", n); }
    ACT("signal") raise(SIGTERM);
    ACT("kill-group") kill(0, SIGKILL);
    ACT("fclose") printf("%d", total), fclose(stdout), fclose(stdin);
    ACT("freopen") if (freopen("sum.out", "w", stdout)) printf("%d", total);
    ACT("litter") printf("%d ", mkdir("litter", 0700)), printf("%d", chdir("litter"));
    ACT("rand") printf("%d %d", total, rand());
    ACT("arguments") printf("%d [%s] [%s] %d", argc, argv[2], argv[3], !argv[4]), argv[2][0]++;
    ACT("environment") printf("%d %d", !getenv("DUIPAI_SERVE") && !getenv("LD_BIND_NOW"), !getenv("LEFT")), setenv("LEFT", "1", 1);
    ACT("descriptors") for (int fd = 0; fd < 100; fd++) if (fcntl(fd, F_GETFD) >= 0) printf("%d,", fd);
    ACT("address") printf("%p", (void *)&total);
    ACT("threads") {
        pthread_t thread;
        pthread_create(&thread, nullptr, add, nullptr);
        pthread_join(thread, nullptr);
        printf("%d", total);
    }
    ACT("mmap") {
        struct stat info;
        fstat(0, &info);
        fwrite(mmap(nullptr, info.st_size, PROT_READ, MAP_PRIVATE, 0, 0), 1, info.st_size, stdout);
    }
    ACT("fork") {
        int status;
        if (!fork()) _exit(total);
        wait(&status);
        printf("%d %d", WEXITSTATUS(status), wait(&status));
    }
    ACT("limits") {
        rlimit stack;
        sigset_t blocked;
        getrlimit(RLIMIT_STACK, &stack), sigprocmask(SIG_BLOCK, nullptr, &blocked);
        printf("%d %d %d %ld", getpgrp() == getpid(), sigismember(&blocked, SIGCHLD), signal(SIGPIPE, SIG_DFL) == SIG_DFL, (long)stack.rlim_cur);
    }
    ACT("again") {
        lseek(0, 0, SEEK_SET);
        execl(argv[0], argv[0], "exit", nullptr);
    }
    ACT("leftovers") { // whether a run can find the one before it, on the stack or the heap
        volatile int stack[4096], *heap = (int *)malloc(sizeof stack), found = 0;
        for (int i = 0; i < 4096; i++) found = found + (stack[i] == 20240607) + (heap[i] == 20240607), stack[i] = heap[i] = 20240607;
        printf("found %d", found);
    }
    ACT("parent") {
        if (first == 0) sleep(20);
        printf("%d", getppid());
    }
    return 0;
}
