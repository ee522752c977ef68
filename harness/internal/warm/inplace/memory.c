/* Takes a snapshot of a process's memory, and rewinds a fork of that process to it.

   A fork shares every page with its parent until it writes there, which takes a page fault.
   So the pages that differ are among those that /proc/self/pagemap calls exclusive, and that
   set can only have grown if the count of faults has. */
#pragma once
#include "state.c"

#define PRESENT (1ULL << 63)
#define SWAPPED (1ULL << 62)
#define OF_FILE (1ULL << 61)
#define EXCLUSIVE (1ULL << 56)

/* Room on the heap that is kept from run to run, as most programs take some at once. */
enum { KEPT_HEAP = 256 << 10 };
enum { KEEP_ON_FORK = 19 }; /* MADV_KEEPONFORK, which older headers lack */

static long page_up(long address) { return (address + PAGE - 1) & -(long)PAGE; }

static long read_hex(const char **text) {
    unsigned long number = 0;
    for (char digit; (digit = *(*text)++) >= '0';) number = 16 * number + (unsigned long)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return (long)number;
}

/* Reads the entries of the pages from start on, and returns how many. */
static long read_pagemap(long start, long end) {
    long count = lesser((end - start) / PAGE, SCAN_STEP);
    if (KERNEL(SYS_pread64, state->pagemap, state->entries, 8 * count, start / PAGE * 8) != 8 * count) quit(UNFIT);
    return count;
}

static void add_blank(long start, long end) {
    enum { SHORTEST = 1 << 20 };
    if (end - start < SHORTEST || state->blank_count == MOST_REGIONS) return;
    state->blanks[state->blank_count++] = (range){start, end};
    state->blank_pages += (end - start) / PAGE;
}

/* Lists the pages that may hold anything but zeros. */
static void list_saved_pages(range region, int of_file) {
    long blank_start = region.start;
    for (long page = region.start; page < region.end;) {
        long count = read_pagemap(page, region.end);
        for (long i = 0; i < count; i++, page += PAGE) {
            if (!of_file && !(state->entries[i] & (PRESENT | SWAPPED))) continue;
            if (state->saved_count == MOST_SAVED) quit(UNFIT);
            state->saved[state->saved_count++] = page;
            add_blank(blank_start, page);
            blank_start = page + PAGE;
        }
    }
    add_blank(blank_start, region.end);
}

/* Takes a line of /proc/self/maps: "start-end rwxp offset major:minor inode name". */
static void add_region(const char *line, long program_stack) {
    const long largest = 16L << 30; /* a sanitizer's shadow memory would take too long to scan */
    range region;
    region.start = read_hex(&line);
    region.end = read_hex(&line);
    const char *rights = line;
    for (int field = 0; field < 3; field += *line++ == ' ') {}
    int of_file = *line != '0';
    if (rights[1] != 'w') {
        if (rights[2] == 'x' && of_file && state->code_count < MOST_REGIONS) state->code[state->code_count++] = region;
        return;
    }
    if (region.start == (long)state) return;
    if (rights[3] != 'p' || region.end - region.start > largest || state->region_count == MOST_REGIONS) quit(UNFIT);
    if (region.start <= program_stack && program_stack < region.end) state->stack_region = &state->regions[state->region_count];
    state->regions[state->region_count++] = region;
    /* Only memory that the kernel may zero at any time refuses this. glibc keeps getrandom's state there, which must not repeat. */
    if (of_file || KERNEL(SYS_madvise, region.start, region.end - region.start, KEEP_ON_FORK) != -EINVAL) list_saved_pages(region, of_file);
}

static void open_pagemap(void) { state->pagemap = needed(KERNEL(SYS_open, "/proc/self/pagemap", O_RDONLY)); }

static void take_snapshot(long program_stack) {
    needed(KERNEL(SYS_prctl, PR_SET_THP_DISABLE, 1)); /* the kernel would make pages exclusive with no fault */
    needed(KERNEL(SYS_madvise, state, sizeof *state, KEEP_ON_FORK)); /* so a refusal below is about the region */
    state->first_break = state->program_break = KERNEL(SYS_brk, 0);
    state->kept_break = page_up(state->first_break) + KEPT_HEAP;
    if (KERNEL(SYS_brk, state->kept_break) != state->kept_break) quit(UNFIT);

    long maps = needed(KERNEL(SYS_open, "/proc/self/maps", O_RDONLY)), size = 0;
    for (long count; (count = needed(KERNEL(SYS_read, maps, state->maps + size, sizeof state->maps - size)));) size += count;
    if (size == sizeof state->maps) quit(UNFIT);
    open_pagemap();
    for (long at = 0; at < size; at++)
        if (!at || state->maps[at - 1] == '\n') add_region(state->maps + at, program_stack);
    KERNEL(SYS_close, maps);
    KERNEL(SYS_close, state->pagemap);
    if (!state->stack_region) quit(UNFIT);

    long bytes = (state->saved_count + 1) * PAGE; /* the last page stays zero */
    state->snapshot = map_apart(bytes, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    for (long i = 0; i < state->saved_count; i++) copy(state->snapshot + i * PAGE, (void *)state->saved[i], PAGE);
    needed(KERNEL(SYS_mprotect, state->snapshot, bytes, PROT_READ));
}

/* Returns 0 if there are too many to list. Ranges are given in order, as next_saved only moves up. */
static int list_dirty_pages(long start, long end, long *next_saved) {
    for (long page = start; page < end;) {
        long count = read_pagemap(page, end);
        for (long i = 0; i < count; i++, page += PAGE) {
            uint64_t entry = state->entries[i];
            if (!(entry & SWAPPED) && (entry & (EXCLUSIVE | OF_FILE)) != EXCLUSIVE) continue;
            if (state->dirty_count == MOST_DIRTY) return 0;
            while (*next_saved < state->saved_count && state->saved[*next_saved] < page) ++*next_saved;
            int is_saved = *next_saved < state->saved_count && state->saved[*next_saved] == page;
            state->dirty[state->dirty_count].page = page;
            state->dirty[state->dirty_count++].source = state->snapshot + (is_saved ? *next_saved : state->saved_count) * PAGE;
        }
    }
    return 1;
}

/* Returns 0 if there are too many to list. With drops_blanks set, it gives the blanks' pages back in place of scanning them. */
static int find_dirty_pages(void) {
    unsigned char resident;
    while (!KERNEL(SYS_mincore, state->stack_region->start - PAGE, PAGE, &resident)) state->stack_region->start -= 16 * PAGE;

    long next_saved = 0;
    const range *blank = state->blanks, *blanks_end = blank + (state->drops_blanks ? state->blank_count : 0);
    state->dirty_count = 0;
    state->scans++;
    for (range *region = state->regions; region < state->regions + state->region_count; region++) {
        long start = region->start;
        for (; blank < blanks_end && blank->start < region->end; start = blank++->end) {
            needed(KERNEL(SYS_madvise, blank->start, blank->end - blank->start, MADV_DONTNEED));
            if (!list_dirty_pages(start, blank->start, &next_saved)) return 0;
        }
        if (!list_dirty_pages(start, region->end, &next_saved)) return 0;
    }
    return 1;
}

static void restore_dirty_pages(void) {
    for (long i = 0; i < state->dirty_count; i++) copy((void *)state->dirty[i].page, state->dirty[i].source, PAGE);
}

/* The heap does not shrink into the part that is kept, since growing there again would not give zeros. */
static long move_break(long wanted) {
    long floor = lesser(state->program_break, state->kept_break);
    if (wanted < state->first_break) return state->program_break;
    if (wanted < floor) wanted = floor;
    if (wanted > state->kept_break || state->program_break > state->kept_break) {
        long real = wanted > state->kept_break ? wanted : state->kept_break;
        if (KERNEL(SYS_brk, real) != real) decline();
    }
    return state->program_break = wanted;
}

/* A run may change only the mappings that it has made itself. */
static range *own_mapping(long start, long size) {
    for (range *mapping = state->mappings; mapping < state->mappings + state->mapping_count; mapping++)
        if (mapping->start <= start && size >= 0 && size <= mapping->end - start) return mapping;
    decline();
}

static long add_mapping(long start, long size) {
    if (start < 0 || state->mapping_count == MOST_MAPPINGS) decline();
    state->mappings[state->mapping_count++] = (range){start, start + page_up(size)};
    return start;
}

static void forget_if_whole(range *mapping, long start, long size) {
    if (mapping->start == start && mapping->end == start + page_up(size)) *mapping = state->mappings[--state->mapping_count];
}

static long map(const long *a, long descriptor) {
    if (a[3] & (MAP_GROWSDOWN | MAP_HUGETLB | MAP_LOCKED)) decline();
    if (a[3] & MAP_FIXED) own_mapping(a[0], a[1]);
    long start = KERNEL(SYS_mmap, a[3] & MAP_FIXED ? a[0] : 0, a[1], a[2], a[3], descriptor, a[5]);
    if (start < 0 || a[0] && start != a[0]) decline();
    return a[3] & MAP_FIXED ? start : add_mapping(start, a[1]);
}

static long unmap(long start, long size) {
    range *mapping = own_mapping(start, size);
    if (KERNEL(SYS_munmap, start, size)) decline();
    forget_if_whole(mapping, start, size);
    return 0;
}

static long remap(long start, long size, long new_size, long flags) {
    range *mapping = own_mapping(start, size);
    if (flags & ~MREMAP_MAYMOVE) decline();
    forget_if_whole(mapping, start, size);
    return add_mapping(KERNEL(SYS_mremap, start, size, new_size, flags), new_size);
}

static void drop_new_memory(void) {
    while (state->mapping_count) {
        range mapping = state->mappings[--state->mapping_count];
        needed(KERNEL(SYS_munmap, mapping.start, mapping.end - mapping.start));
    }
    if (state->program_break > state->kept_break && KERNEL(SYS_brk, state->kept_break) != state->kept_break) quit(UNFIT);
    state->program_break = state->first_break;
}
