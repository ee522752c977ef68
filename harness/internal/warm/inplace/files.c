/* A run's descriptors. Its standard streams and named files are parts of the shared memory, and other files are real. */
#pragma once
#include "memory.c"

enum { MOST_FILE_BYTES = 2 << 20 };

static void close_files(void) {
    while (state->file_count) {
        file *f = &state->files[--state->file_count];
        if (f->kind == REAL) KERNEL(SYS_close, f->real);
    }
}

static void open_streams(run *r) {
    for (int i = 0; i < MOST_FILES; i++) state->descriptors[i] = 0;
    for (int kind = STDIN; kind <= STDERR; kind++) {
        state->files[kind] = (file){.kind = kind, .real = kind, .text = kind == STDIN ? &r->input : &r->output[kind - STDOUT]};
        state->descriptors[kind] = &state->files[kind];
    }
    state->file_count = 3;
    state->file_bytes = 0;
}

static int is_output(const file *f) { return f->kind == STDOUT || f->kind == STDERR; }

static file *file_of(long descriptor) {
    unsigned number = (unsigned)descriptor;
    if (number >= MOST_FILES || !state->descriptors[number]) decline();
    return state->descriptors[number];
}

static long add_descriptor(file *f) {
    for (int i = 0; i < MOST_FILES; i++) {
        if (state->descriptors[i]) continue;
        state->descriptors[i] = f;
        return i;
    }
    decline();
}

static long replace_descriptor(long from, long to) {
    if ((unsigned)to >= MOST_FILES || (int)from == (int)to) decline();
    state->descriptors[(int)to] = file_of(from);
    return (int)to;
}

/* The real file stays open until the run ends. A standard stream is often closed twice. */
static long close_descriptor(long descriptor) {
    if ((unsigned)descriptor < 3 && !state->descriptors[(int)descriptor]) return -EBADF;
    file_of(descriptor);
    state->descriptors[(int)descriptor] = 0;
    return 0;
}

static int contains(const char *text, const char *part) {
    while (*text && !begins_with(text, part)) text++;
    return *text != 0;
}

static int leads_to_named_files(const char *path) {
    span name = state->current->named[0].path;
    const char *named = state->shared->requests + name.start;
    long same = 0, folder_size = name.size;
    while (folder_size && named[--folder_size] != '/') {}
    while (same < folder_size && path[same] == named[same]) same++;
    return same == folder_size;
}

/* /proc and /dev would show the worker's own descriptors and history. Named files are missing from the disk,
   so with them a run may not look where they would be. */
static void require_ordinary_path(long from, long address) {
    const char *path = (const char *)address;
    int is_roundabout = contains(path, "./") || contains(path, "//");
    if ((int)from != AT_FDCWD || is_roundabout && (contains(path, "proc/") || contains(path, "dev/")) || begins_with(path, "/proc/")) decline();
    if (begins_with(path, "/dev/") && !begins_with(path, "/dev/urandom") && !begins_with(path, "/dev/null")) decline();
    if (state->current->named[0].path.size && (contains(path, "..") || !begins_with(path, state->folder) && leads_to_named_files(path)))
        decline();
}

static long add_file(file f) {
    if (state->file_count == MOST_FILES) decline();
    state->files[state->file_count] = f;
    return add_descriptor(&state->files[state->file_count++]);
}

/* A run may write only in its working folder, which duipai empties. */
static long open_file(long from, long address, long flags, long mode) {
    const char *path = (const char *)address;
    int writes = flags & (O_ACCMODE | O_CREAT | O_TRUNC);
    for (int i = 0; i < MOST_NAMED && !writes && !(flags & O_DIRECTORY); i++) {
        span name = state->current->named[i].path;
        if (name.size && begins_with(path, state->shared->requests + name.start) && !path[name.size - 1])
            return add_file((file){.kind = NAMED, .text = &state->current->named[i].text});
    }
    require_ordinary_path(from, address);
    if (writes && !begins_with(path, "/dev/null")) {
        if (*path == '/' && !begins_with(path, state->folder) || contains(path, "..")) decline();
        state->current->wrote_files = 1;
    }
    long real = KERNEL(SYS_open, path, flags, mode);
    if (real == -EMFILE) decline();
    return real < 0 ? real : add_file((file){.kind = REAL, .real = (int)real});
}

static long copy_text(const file *f, long to, long size, long from) {
    if (size < 0 || is_output(f)) decline();
    long count = from < f->text->size ? lesser(size, f->text->size - from) : 0;
    copy((void *)to, state->shared->requests + f->text->start + from, count);
    state->current->read_input |= f->kind == STDIN;
    return count;
}

static long read_file(file *f, long to, long size) {
    if (f->kind == REAL) return KERNEL(SYS_read, f->real, to, size);
    long count = copy_text(f, to, size, f->position);
    f->position += count;
    return count;
}

static long write_file(file *f, long from, long size) {
    if (size < 0) decline();
    if (f->kind == REAL) {
        if (size > MOST_FILE_BYTES - state->file_bytes) decline();
        state->file_bytes += size;
        return KERNEL(SYS_write, f->real, from, size);
    }
    long end = f->text->start + f->text->size;
    if (!is_output(f) || size > (f->kind == STDOUT ? STDOUT_ROOM : STDERR_ROOM) - end) decline();
    copy((f->kind == STDOUT ? state->shared->out : state->shared->err) + end, (void *)from, size);
    f->position = f->text->size += size;
    return size;
}

static long write_pieces(file *f, const struct iovec *pieces, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
        long size = (long)pieces[i].iov_len;
        if (write_file(f, (long)pieces[i].iov_base, size) != size) decline();
        total += size;
    }
    return total;
}

static long seek_file(file *f, long offset, int whence) {
    if (f->kind == REAL) return KERNEL(SYS_lseek, f->real, offset, whence);
    long target = offset + (whence == SEEK_CUR ? f->position : whence == SEEK_END ? f->text->size : 0);
    if ((unsigned)whence > SEEK_END || target < 0 || is_output(f) && target != f->position) decline();
    return f->position = target;
}

static long describe_file(file *f, struct stat *status) {
    if (f->kind == REAL) return KERNEL(SYS_fstat, f->real, status);
    copy(status, &state->stream_status, sizeof *status);
    status->st_ino += (unsigned long)(f - state->files);
    status->st_size = f->text->size;
    status->st_blocks = page_up(status->st_size) / 512;
    return 0;
}

static long control_file(file *f, unsigned request, int *answer) {
    const unsigned newer_tcgets = 0x802c542a; /* TCGETS2 */
    if (request == TCGETS || request == newer_tcgets || request == TIOCGWINSZ) return -ENOTTY;
    if (request == FIOCLEX) return 0; /* it matters only to exec, which is declined */
    if (request != FIONREAD) decline();
    if (f->kind == REAL) return KERNEL(SYS_ioctl, f->real, request, answer);
    *answer = (int)(f->text->size - f->position);
    return 0;
}

static long file_flags(file *f, int command, int argument) {
    if ((command == F_DUPFD || command == F_DUPFD_CLOEXEC) && !argument) return add_descriptor(f);
    if (command != F_GETFL) decline();
    return f->kind == NAMED ? O_RDONLY : KERNEL(SYS_fcntl, f->real, command);
}

/* A file in the shared memory is mapped as a copy. Past its last page there is nothing to read, as with a real one. */
static long map_file(const long *a) {
    if (a[3] & MAP_ANONYMOUS) return map(a, -1);
    file *f = file_of(a[4]);
    if (f->kind == REAL) return map(a, f->real);
    if (a[0] || a[5] || a[2] & PROT_WRITE && a[3] & MAP_SHARED) decline();
    long start = map((long[]){0, a[1], PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, 0, 0}, -1);
    long size = page_up(a[1]), filled = page_up(copy_text(f, start, size, 0));
    if (KERNEL(SYS_mprotect, start, filled, a[2]) || KERNEL(SYS_mprotect, start + filled, size - filled, PROT_NONE)) decline();
    return start;
}
