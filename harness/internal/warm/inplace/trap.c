/* Brings a run's system calls to answer(). The kernel turns each into SIGSYS: see "Syscall User Dispatch"
   in its manual. A signal costs about as much as a small program does, so the C library's call sites are then
   rewritten to jump here. That only saves time: a site that is left alone goes on trapping. */
#pragma once
#include "calls.c"

enum { MOST_PATCHES = 64, STUB_SIZE = 32, JUMP = 0xe9, JUMP_SIZE = 5, SYSCALL_SIZE = 2 };

__attribute__((used)) static char *own_stack __asm__("duipai_own_stack");

/* The entry keeps every register but rax, rcx and r11, as the kernel would. It returns to r11. */
__attribute__((visibility("hidden"))) extern unsigned char duipai_entry[], duipai_stubs[];
__asm__(".pushsection .text\n"
        "duipai_entry: mov %rsp, %rcx; mov duipai_own_stack(%rip), %rsp; push %rcx; push %r11\n"
        "  push %r9; push %r8; push %r10; push %rdx; push %rsi; push %rdi\n"
        "  mov %rax, %rdi; mov %rsp, %rsi; sub $512, %rsp; fxsave64 (%rsp)\n"
        "  call duipai_answer\n"
        "  fxrstor64 (%rsp); add $512, %rsp\n"
        "  pop %rdi; pop %rsi; pop %rdx; pop %r10; pop %r8; pop %r9\n"
        "  pop %r11; pop %rsp; jmp *%r11\n"
        "duipai_stubs: .fill 64 * 32, 1, 0xcc\n"
        ".popsection");

static int protect_code(unsigned char *start, long size, int rights) {
    long page = (long)start & -(long)PAGE;
    return !KERNEL(SYS_mprotect, page, (long)start + size - page, rights);
}

static unsigned char *put_jump(unsigned char *at, const unsigned char *target) {
    int32_t distance = (int32_t)(target - (at + JUMP_SIZE));
    *at = JUMP;
    copy(at + 1, &distance, sizeof distance);
    return at + JUMP_SIZE;
}

/* Whether any bytes near a site could be a jump into it. */
static int may_be_entered(const unsigned char *site, long size, range code) {
    const unsigned char *at = site - lesser(PAGE, (long)site - code.start - 1);
    for (const unsigned char *end = site + lesser(PAGE, code.end - (long)site - JUMP_SIZE); at < end; at++) {
        long target = 0;
        if (*at == 0xeb || (*at & 0xf0) == 0x70) target = at + 2 + (signed char)at[1] - site;
        if (*at == JUMP || at[-1] == 0x0f && (*at & 0xf0) == 0x80) {
            int32_t distance;
            __builtin_memcpy(&distance, at + 1, sizeof distance);
            target = at + JUMP_SIZE + distance - site;
        }
        if (target > 0 && target < size) return 1;
    }
    return 0;
}

/* The size of a site that is a system call and then glibc's comparison with the errors, or 0. */
static long patchable_size(const unsigned char *site) {
    const long reach = 1L << 30;
    for (range *code = state->code; code < state->code + state->code_count; code++) {
        if ((long)site <= code->start || (long)site + 8 > code->end) continue;
        const unsigned char *compare = site + SYSCALL_SIZE + (site[SYSCALL_SIZE] == 0x48);
        long size = compare + 5 - site, distance = site - duipai_stubs;
        int fits = compare[0] == 0x3d && compare[1] <= 1 && compare[2] == 0xf0 && compare[3] == 0xff && compare[4] == 0xff;
        return fits && -reach < distance && distance < reach && !may_be_entered(site, size, *code) ? size : 0;
    }
    return 0;
}

/* Moves a site to a stub, and returns where the run now goes on after its call. */
static unsigned char *patch(unsigned char *site) {
    static const unsigned char set_return[] = {0x4c, 0x8d, 0x1d, JUMP_SIZE, 0, 0, 0}; /* lea 5(%rip), %r11 */
    const int usual = PROT_READ | PROT_EXEC;
    unsigned char *stub = duipai_stubs + state->patch_count * STUB_SIZE;
    long size = state->patch_count < MOST_PATCHES ? patchable_size(site) : 0;
    if (!size) return site + SYSCALL_SIZE;
    state->patch_count++;
    if (!protect_code(stub, STUB_SIZE, usual | PROT_WRITE) || !protect_code(site, size, usual | PROT_WRITE)) return site + SYSCALL_SIZE;
    copy(stub, set_return, sizeof set_return);
    unsigned char *after_call = put_jump(stub + sizeof set_return, duipai_entry);
    copy(after_call, site + SYSCALL_SIZE, size - SYSCALL_SIZE);
    put_jump(after_call + size - SYSCALL_SIZE, site + size);
    put_jump(site, stub);
    if (!protect_code(stub, STUB_SIZE, usual) || !protect_code(site, size, usual)) quit(UNFIT);
    return after_call;
}

static void on_trap(int signal, siginfo_t *info, void *context) {
    const unsigned x86_64 = 0xc000003e; /* AUDIT_ARCH_X86_64; int 0x80 has other numbers */
    enum { USER_DISPATCH = 2 };
    greg_t *r = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (signal != SIGSYS || info->si_code != USER_DISPATCH || info->si_arch != x86_64) decline();
    r[REG_RIP] = (greg_t)patch((unsigned char *)r[REG_RIP] - SYSCALL_SIZE);
    r[REG_RAX] = answer(info->si_syscall, (long[]){r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]});
}

static void trap_system_calls(void) {
    enum { SET_DISPATCH = 59, DISPATCH_ON = 1, HAS_RESTORER = 0x04000000 };
    stack_t stack = {.ss_sp = state->stack, .ss_size = sizeof state->stack};
    /* The signal is not blocked in its handler, which does not return from the end of a run. */
    long action[] = {(long)on_trap, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER, (long)duipai_signal_return, 0};
    needed(KERNEL(SYS_sigaltstack, &stack));
    needed(KERNEL(SYS_rt_sigaction, SIGSYS, action, 0, sizeof(long)));
    needed(KERNEL(SYS_prctl, SET_DISPATCH, DISPATCH_ON, duipai_gate, (long)duipai_gate_end - (long)duipai_gate));
}
