/* A run's descriptors. Its standard streams are parts of the shared memory, and other files are real. */
#pragma once
#include "memory.c"

enum { NO_STREAM = -1, MOST_FILE_BYTES = 2 << 20 };

static void reset_files(void) {
    while (state->file_count > 3) KERNEL(SYS_close, state->files[--state->file_count].real);
    for (int i = 0; i < MOST_FILES; i++) state->descriptors[i] = 0;
    for (int i = 0; i < 3; i++) {
        state->files[i] = (file){i, -1};
        state->descriptors[i] = &state->files[i];
    }
    state->file_count = 3;
    state->position = state->file_bytes = 0;
}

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

/* These folders would show the worker's own descriptors and history. */
static const char *ordinary_path(long from, long address) {
    const char *path = (const char *)address;
    if ((int)from != AT_FDCWD || contains(path, "proc/")) decline();
    if (contains(path, "dev/") && !begins_with(path, "/dev/urandom") && !begins_with(path, "/dev/null")) decline();
    return path;
}

/* A run may write only in its working folder, which duipai empties. */
static long open_file(const char *path, long flags, long mode) {
    if (flags & (O_ACCMODE | O_CREAT | O_TRUNC) && !begins_with(path, "/dev/null")) {
        if (*path == '/' && !begins_with(path, state->folder) || contains(path, "..")) decline();
        state->current->wrote_files = 1;
    }
    if (state->file_count == MOST_FILES) decline();
    long real = KERNEL(SYS_open, path, flags, mode);
    if (real == -EMFILE) decline();
    if (real < 0) return real;
    state->files[state->file_count] = (file){NO_STREAM, (int)real};
    return add_descriptor(&state->files[state->file_count++]);
}

static long copy_input(long to, long size, long from) {
    span input = state->current->input;
    if (size < 0 || from < 0) decline();
    long count = from < input.size ? lesser(size, input.size - from) : 0;
    copy((void *)to, state->shared->requests + input.start + from, count);
    state->current->read_input = 1;
    return count;
}

static long read_file(file *f, long to, long size) {
    if (f->stream == NO_STREAM) return KERNEL(SYS_read, f->real, to, size);
    if (f->stream) decline();
    long count = copy_input(to, size, state->position);
    state->position += count;
    return count;
}

static long write_file(file *f, long from, long size) {
    if (size < 0 || !f->stream) decline();
    if (f->stream == NO_STREAM) {
        if (size > MOST_FILE_BYTES - state->file_bytes) decline();
        state->file_bytes += size;
        return KERNEL(SYS_write, f->real, from, size);
    }
    span *output = &state->current->output[f->stream - 1];
    long end = output->start + output->size;
    if (size > (f->stream == 1 ? STDOUT_ROOM : STDERR_ROOM) - end) decline();
    copy((f->stream == 1 ? state->shared->out : state->shared->err) + end, (void *)from, size);
    output->size += size;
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

static long stream_size(const file *f) { return f->stream > 0 ? state->current->output[f->stream - 1].size : state->current->input.size; }

static long seek_file(file *f, long offset, int whence) {
    if (f->stream == NO_STREAM) return KERNEL(SYS_lseek, f->real, offset, whence);
    long now = f->stream ? stream_size(f) : state->position;
    long target = offset + (whence == SEEK_CUR ? now : whence == SEEK_END ? stream_size(f) : 0);
    if ((unsigned)whence > SEEK_END || target < 0 || f->stream && target != now) decline();
    if (!f->stream) state->position = target;
    return target;
}

static long describe_file(file *f, struct stat *status) {
    if (f->stream == NO_STREAM) return KERNEL(SYS_fstat, f->real, status);
    copy(status, &state->stream_status, sizeof *status);
    status->st_ino += (unsigned)f->stream;
    status->st_size = stream_size(f);
    status->st_blocks = page_up(status->st_size) / 512;
    return 0;
}

static long control_file(file *f, unsigned request, int *answer) {
    const unsigned newer_tcgets = 0x802c542a; /* TCGETS2 */
    if (request == TCGETS || request == newer_tcgets || request == TIOCGWINSZ) return -ENOTTY;
    if (request == FIOCLEX) return 0; /* it matters only to exec, which is declined */
    if (request != FIONREAD || f->stream > 0) decline();
    if (f->stream == NO_STREAM) return KERNEL(SYS_ioctl, f->real, request, answer);
    *answer = (int)(stream_size(f) - state->position);
    return 0;
}

static long file_flags(file *f, int command, int argument) {
    if ((command == F_DUPFD || command == F_DUPFD_CLOEXEC) && !argument) return add_descriptor(f);
    if (command == F_GETFL) return KERNEL(SYS_fcntl, f->stream == NO_STREAM ? f->real : f->stream, command);
    decline();
}

/* Standard input is mapped as a copy. Past its last page there is nothing to read, as with a file. */
static long map_file(const long *a) {
    if (a[3] & MAP_ANONYMOUS) return map(a, -1);
    file *f = file_of(a[4]);
    if (f->stream == NO_STREAM) return map(a, f->real);
    if (f->stream || a[0] || a[5] || a[2] & PROT_WRITE && a[3] & MAP_SHARED) decline();
    long start = map((long[]){0, a[1], PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, 0, 0}, -1);
    long size = page_up(a[1]), filled = page_up(copy_input(start, size, 0));
    if (KERNEL(SYS_mprotect, start, filled, a[2]) || KERNEL(SYS_mprotect, start + filled, size - filled, PROT_NONE)) decline();
    return start;
}
