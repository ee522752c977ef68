/* Supplies, replays and records a generator's draws. It is both C and C++.
   The request and the record are described in takeover.go. */
#include <stdio.h>
#include <stdlib.h>
#include <unwind.h>

#define GAMMA 0x9e3779b97f4a7c15ULL
enum { FRAMES = 6, RECENT_SEEDS = 64 };

typedef struct { duipai_word site, left, *values; } queue;
typedef struct { duipai_word key, value; } pair;

static int started;
static duipai_word case_seed, allowed, drawn, queue_count, memo_size;
static queue *queues;
static pair *memo;
static FILE *record;

duipai_word duipai_rand_stream, duipai_device_stream = 1;

static duipai_word mix(duipai_word x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
    return x ^ x >> 31;
}

static void give_up(const char *why) {
    fprintf(stderr, "duipai: %s\n", why);
    exit(1);
}

static void *allocate(duipai_word count, size_t size) {
    void *block = calloc((size_t)count + 1, size);
    if (!block) give_up("out of memory");
    return block;
}

static duipai_word read_word(void) {
    duipai_word word = 0;
    int c;
    while ((c = getchar()) >= '0') word = 10 * word + (duipai_word)(c - '0');
    return word;
}

/* Runs after a fork server's constructor, and before the generator can touch stdin. */
#ifdef __APPLE__ /* GCC has no priorities there, so the order of linking does it */
__attribute__((constructor))
#else
__attribute__((constructor(102)))
#endif
static void start(void) {
    duipai_word i, j;
    if (started) return;
    started = 1;
    case_seed = mix(read_word() + GAMMA);
    allowed = read_word();
    queue_count = read_word();
    if (!allowed) return;
    queues = (queue *)allocate(queue_count, sizeof *queues);
    for (i = 0; i < queue_count; i++) {
        queues[i].site = read_word();
        queues[i].left = read_word();
        queues[i].values = (duipai_word *)allocate(queues[i].left, sizeof(duipai_word));
        for (j = 0; j < queues[i].left; j++) queues[i].values[j] = read_word();
    }
    if (!(record = fopen("duipai-draws", "wb"))) give_up("cannot record the draws");
}

/* A seed may be an address or a cycle count, so only its place among the seeds matters. */
duipai_word duipai_stream(duipai_word seed) {
    static duipai_word recent[RECENT_SEEDS], count;
    duipai_word i;
    for (i = count; i > 0 && i + RECENT_SEEDS > count; i--)
        if (recent[i % RECENT_SEEDS] == seed) return mix(i + 1);
    recent[++count % RECENT_SEEDS] = seed;
    return mix(count + 1);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *state) {
    pair *walk = (pair *)state;
    /* Only the offset within a page is the same wherever the code is loaded. */
    walk->key = mix(walk->key + GAMMA + (_Unwind_GetIP(frame) & 0xfff));
    return ++walk->value < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Names the place that draws, together with its callers. */
static duipai_word call_site(void) {
    pair walk = {0, 0};
    _Unwind_Backtrace(add_frame, &walk);
    return walk.key;
}

static pair *slot(duipai_word key) {
    duipai_word i = key;
    while (memo[i &= memo_size - 1].key && memo[i].key != key) i++;
    return &memo[i];
}

static void grow_memo(void) {
    pair *old = memo;
    duipai_word i = memo_size;
    memo_size = memo_size ? 2 * memo_size : 256;
    memo = (pair *)allocate(memo_size, sizeof *memo);
    while (i--)
        if (old[i].key) *slot(old[i].key) = old[i];
    free(old);
}

/* Replays and records one draw. An engine that was copied or seeded again repeats
   itself, edits included, since a generator may rely on that. */
static duipai_word steer(duipai_word site, duipai_word stream, duipai_word value, duipai_word most, enum duipai_kind kind) {
    duipai_word i, entry[4], key = mix(stream + mix(most)) | 1ULL << 63;
    pair *known;
    if (++drawn > allowed) give_up("too many draws");
    if (2 * drawn > memo_size) grow_memo();
    if ((known = slot(key))->key) return known->value;
    for (i = 0; i < queue_count; i++)
        if (queues[i].site == site && queues[i].left) {
            queues[i].left--;
            value = *queues[i].values++;
        }
    if (value > most && kind != DUIPAI_PLACE) value = most;
    entry[0] = site, entry[1] = value, entry[2] = most, entry[3] = kind;
    fwrite(entry, sizeof entry, 1, record);
    known->key = key;
    return known->value = value;
}

static duipai_word fresh(duipai_word *stream, duipai_word most) {
    duipai_word word = mix((*stream += GAMMA) ^ case_seed);
    return most & (most + 1) ? word % (most + 1) : word & most;
}

duipai_word duipai_draw(duipai_word *stream, duipai_word most, enum duipai_kind kind) {
    duipai_word value;
    start();
    value = fresh(stream, most);
    return record ? steer(call_site(), *stream, value, most, kind) : value;
}

static int by_key(const void *left, const void *right) {
    const pair *a = (const pair *)left, *b = (const pair *)right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return a->value < b->value ? -1 : a->value > b->value;
}

/* An order is recorded as one key a place, and replayed as the ranks of the keys.
   So any edit is an order, and a deletion leaves the rest as they were. */
duipai_word *duipai_order(duipai_word *stream, duipai_word count) {
    static duipai_word *order;
    duipai_word i, site, first = *stream;
    pair *places;
    start();
    free(order);
    order = (duipai_word *)allocate(count, sizeof *order);
    for (i = 0; i < count; i++) {
        duipai_word j = fresh(stream, i);
        order[i] = order[j];
        order[j] = i;
    }
    if (!record) return order;
    site = call_site();
    places = (pair *)allocate(count, sizeof *places);
    for (i = 0; i < count; i++) {
        places[i].key = steer(site, first += GAMMA, order[i], count - 1, DUIPAI_PLACE);
        places[i].value = i;
    }
    qsort(places, (size_t)count, sizeof *places, by_key);
    for (i = 0; i < count; i++) order[places[i].value] = i;
    free(places);
    return order;
}
