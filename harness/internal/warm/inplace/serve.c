/* The in-place server. It keeps the program as it was at one moment, and forks a worker
   that runs case after case from that moment. A worker that cannot go on exits, and is replaced. */
#include "trap.c"

__attribute__((used)) static long program_stack __asm__("duipai_program_stack");

/* duipai_suspend leaves the caller's registers on its stack, and calls a function on ours.
   duipai_resume makes it return a value, as often as the stack is put back. */
__attribute__((visibility("hidden"))) long duipai_suspend(void (*function)(void));
__attribute__((visibility("hidden"))) _Noreturn void duipai_resume(long value);
__asm__(".pushsection .text\n"
        "duipai_suspend: push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15\n"
        "  sub $520, %rsp; fxsave64 (%rsp)\n"
        "  mov %rsp, duipai_program_stack(%rip); mov duipai_own_stack(%rip), %rsp; call *%rdi\n"
        "duipai_resume: mov duipai_program_stack(%rip), %rsp; mov %rdi, %rax\n"
        "  fxrstor64 (%rsp); add $520, %rsp\n"
        "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret\n"
        ".popsection");

/* Each run sets this, and each rewind must clear it. Some sandboxes imitate Linux without showing dirty pages. */
static volatile int canary;

static void await_batch(void) {
    int64_t sequence;
    if (KERNEL(SYS_read, LINE_DESCRIPTOR, &sequence, sizeof sequence) != sizeof sequence) quit(HUNG_UP);
    state->shared->sequence = sequence;
}

static void report_batch(void) {
    if (KERNEL(SYS_sendto, LINE_DESCRIPTOR, &state->shared->sequence, sizeof(int64_t), MSG_NOSIGNAL) < 0) quit(HUNG_UP);
}

/* We and our caller take turns, and a turn on another core costs an interrupt and cold caches. */
static void move_to_core(unsigned long core) {
    unsigned long cores[16] = {0};
    if ((long)core == state->core || core >= 8 * sizeof cores) return;
    state->core = (long)core;
    cores[core / 64] = 1UL << core % 64;
    KERNEL(SYS_sched_setaffinity, 0, sizeof cores, cores);
}

typedef struct { long microseconds, faults, peak; } usage;

static usage measure(void) {
    struct rusage own;
    needed(KERNEL(SYS_getrusage, RUSAGE_SELF, &own));
    return (usage){
        .microseconds = (own.ru_utime.tv_sec + own.ru_stime.tv_sec) * 1000000 + own.ru_utime.tv_usec + own.ru_stime.tv_usec,
        .faults = own.ru_minflt + own.ru_majflt,
        .peak = own.ru_maxrss * 1024 - state->saved_count * PAGE,
    };
}

static _Noreturn void begin_run(void) {
    batch *b = state->shared;
    run *r = state->current = &b->runs[b->done];
    b->begun = b->done + 1;
    move_to_core((unsigned long)b->core);
    for (int i = 0; i < 2; i++) r->output[i] = (span){b->done ? r[-1].output[i].start + r[-1].output[i].size : 0, 0};
    r->read_input = r->wrote_files = 0;
    open_streams(r);
    canary = 1;
    copy(state->arguments, b->requests + r->arguments.start, r->arguments.size);
    duipai_resume(r->arguments.size);
}

/* A page that one run has touched is restored after all later ones, and stays in their peak.
   A new worker starts without it, at the price of a fork and of the first run's faults. */
static int is_worn_out(long peak) {
    enum { PAGES_PER_FORK = 4000, PAGES_PER_FAULT = 32, RUNS_WHEN_LARGE = 64, LARGE = 8 << 20 };
    if (++state->runs == 1) state->first_dirty_count = state->dirty_count;
    state->surplus += state->drops_blanks ? 1 : state->dirty_count - state->first_dirty_count;
    return state->surplus > PAGES_PER_FORK + PAGES_PER_FAULT * state->dirty_count ||
           state->runs >= RUNS_WHEN_LARGE && peak - state->first_peak > LARGE;
}

/* A program that writes to a few new places of a large array in each run would have the array scanned each time. */
static int scatters_writes(void) {
    enum { TRIAL_RUNS = 16, USUAL_PAGES = 32, PAGES_SCANNED_PER_FAULT = 256 };
    return state->runs == TRIAL_RUNS && state->scans > TRIAL_RUNS * 3 / 4 &&
           state->first_dirty_count < USUAL_PAGES + state->blank_pages / PAGES_SCANNED_PER_FAULT;
}

/* duipai must see a run's files, the next run must have room for its output, and slow runs need no batch. */
static int is_batch_over(void) {
    enum { SLOW_RUN = 2000 };
    const batch *b = state->shared;
    if (b->done < 1 || b->done >= lesser(b->count, MOST_RUNS)) return 1;
    const run *r = &b->runs[b->done - 1];
    return r->wrote_files || r->microseconds > SLOW_RUN ||
           r->output[0].start + r->output[0].size > STDOUT_ROOM / 4 || r->output[1].start + r->output[1].size > STDERR_ROOM / 4;
}

static _Noreturn void end_run(int status) {
    enum { QUICK_TO_RESTORE = 64 };
    batch *b = state->shared;
    run *r = state->current;
    usage now = measure();
    if (now.peak > b->most_memory) decline();
    r->status = status;
    r->microseconds = now.microseconds - state->microseconds_before;
    r->peak = now.peak;
    b->done = b->begun;

    close_files();
    drop_new_memory();
    state->drops_blanks |= scatters_writes();
    int faulted = now.faults != state->faults;
    if (faulted && !find_dirty_pages() || is_worn_out(now.peak)) quit(RETIRED);
    restore_dirty_pages();
    if (canary) quit(UNFIT);
    if (faulted || state->dirty_count > QUICK_TO_RESTORE) now = measure();
    state->faults = now.faults;
    state->microseconds_before = now.microseconds;

    if (is_batch_over()) {
        report_batch();
        await_batch();
    }
    begin_run();
}

static _Noreturn void work(void) {
    KERNEL(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    open_pagemap();
    trap_system_calls();
    usage now = measure();
    state->core = state->faults = -1;
    state->microseconds_before = now.microseconds;
    state->first_peak = now.peak;
    begin_run();
}

/* Returns how the worker exited, after killing it if duipai has hung up. */
static int supervise_worker(void) {
    int alive[2], status = 0;
    needed(KERNEL(SYS_pipe2, alive));
    long worker = needed(KERNEL(SYS_fork));
    if (!worker) work();
    KERNEL(SYS_close, alive[1]);
    struct pollfd hang_ups[] = {{.fd = alive[0]}, {.fd = LINE_DESCRIPTOR}};
    while (KERNEL(SYS_poll, hang_ups, 2, -1) == -EINTR) {}
    if (hang_ups[1].revents) KERNEL(SYS_kill, worker, SIGKILL);
    KERNEL(SYS_close, alive[0]);
    needed(KERNEL(SYS_wait4, worker, &status));
    return status;
}

static void serve_in_place(void) {
    needed(KERNEL(SYS_fstat, 0, &state->stream_status));
    state->folder[needed(KERNEL(SYS_getcwd, state->folder, sizeof state->folder - 1)) - 1] = '/';
    take_snapshot(program_stack);
    state->shared = map_apart(sizeof(batch), MAP_SHARED, SHARED_DESCRIPTOR);
    for (;;) {
        report_batch();
        await_batch();
        int status = supervise_worker();
        while (status == RETIRED << 8 && !is_batch_over()) status = supervise_worker();
        if (status == UNFIT << 8) quit(UNFIT);
    }
}

/* Returns at the start of each run, having put its arguments in a buffer of ARGUMENT_ROOM bytes. The result is their size. */
long duipai_run_in_place(char *arguments) {
    state = map_apart(sizeof *state, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    state->arguments = arguments;
    own_stack = state->stack + sizeof state->stack;
    return duipai_suspend(serve_in_place);
}
