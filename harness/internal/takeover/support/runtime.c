/* Stands in for the C library's randomness, clocks and process id. It is both C
   and C++, and takeover.h gives these definitions their private names. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "draws.c"

#include <time.h>
#if defined __cplusplus && __cplusplus >= 201103L
#include <chrono>
#endif

/* A generator's own definition, such as testlib's rand, wins over these.
   MinGW's linker does not find a weak definition in another object. */
#ifdef _WIN32
#define YIELDING
#else
#define YIELDING __attribute__((weak))
#endif
#if defined __cplusplus && defined __GLIBC__
#define AS_DECLARED __THROW
#else
#define AS_DECLARED
#endif

#define SECOND 1000000000ULL

YIELDING int rand(void) AS_DECLARED { return (int)duipai_draw(&duipai_rand_stream, RAND_MAX, DUIPAI_RAW); }
YIELDING void srand(unsigned seed) AS_DECLARED { duipai_rand_stream = duipai_stream(seed); }

/* Time passes only when it is read, and ever faster, so that waiting for it ends soon. */
static duipai_word elapsed(void) {
    static duipai_word nanoseconds;
    duipai_word step = SECOND / 1000 + nanoseconds / 256;
    start();
    return nanoseconds += step < SECOND ? step : SECOND;
}

/* A moment between 2001 and 2020. */
static duipai_word wall_time(void) {
    duipai_word since = elapsed();
    return SECOND * SECOND + case_seed % (600000000 * SECOND) + since;
}

static duipai_word processor_time(void) {
    duipai_word since = elapsed();
    return case_seed % (SECOND / 10) + since;
}

YIELDING clock_t clock(void) AS_DECLARED { return (clock_t)(processor_time() / (SECOND / CLOCKS_PER_SEC)); }

static time_t seconds(time_t *out) {
    time_t now = (time_t)(wall_time() / SECOND);
    if (out) *out = now;
    return now;
}

#if defined __cplusplus && __cplusplus >= 201103L
#define CHRONO_NOW(type) \
    YIELDING std::chrono::type::time_point std::chrono::type::now() noexcept { \
        return time_point(std::chrono::duration_cast<duration>(std::chrono::nanoseconds((long long)wall_time()))); \
    }
CHRONO_NOW(system_clock)
CHRONO_NOW(steady_clock)
#endif

#ifdef _WIN32

/* time calls _time64: through its entry in the import table, or since mingw-w64 12 by name.
   With both defined here, the linker takes neither from the C library. */
#ifdef __cplusplus
extern "C"
#endif
time_t duipai_time64(time_t *out) __asm__(__MINGW64_STRINGIFY(__MINGW_USYMBOL(_time64)));
time_t duipai_time64(time_t *out) { return seconds(out); }
time_t (*__MINGW_IMP_SYMBOL(_time64))(time_t *) = seconds;

#else

#include <sys/time.h>
#include <unistd.h>

#define MOST_31 0x7fffffff
static duipai_word rand48_stream = 2;

YIELDING long random(void) AS_DECLARED { return (long)duipai_draw(&duipai_rand_stream, MOST_31, DUIPAI_RAW); }
YIELDING void srandom(unsigned seed) AS_DECLARED { duipai_rand_stream = duipai_stream(seed); }
YIELDING void srand48(long seed) AS_DECLARED { rand48_stream = ~duipai_stream((duipai_word)seed); }
YIELDING long lrand48(void) AS_DECLARED { return (long)duipai_draw(&rand48_stream, MOST_31, DUIPAI_RAW); }
YIELDING long mrand48(void) AS_DECLARED { return (int)(unsigned)duipai_draw(&rand48_stream, 0xffffffff, DUIPAI_RAW); }

static double fraction(duipai_word *stream) {
    return (double)duipai_draw(stream, (1ULL << 48) - 1, DUIPAI_RAW) / (double)(1ULL << 48);
}
YIELDING double drand48(void) AS_DECLARED { return fraction(&rand48_stream); }

/* The caller keeps the state of these, so it is a counter that names a stream. */
static duipai_word stream_of(unsigned short state[3]) {
    duipai_word stream = (duipai_word)state[2] << 32 | (duipai_word)state[1] << 16 | state[0];
    if (!++state[0] && !++state[1]) ++state[2];
    return mix(stream);
}
YIELDING double erand48(unsigned short state[3]) AS_DECLARED {
    duipai_word stream = stream_of(state);
    return fraction(&stream);
}
YIELDING long nrand48(unsigned short state[3]) AS_DECLARED {
    duipai_word stream = stream_of(state);
    return (long)duipai_draw(&stream, MOST_31, DUIPAI_RAW);
}
YIELDING long jrand48(unsigned short state[3]) AS_DECLARED {
    duipai_word stream = stream_of(state);
    return (int)(unsigned)duipai_draw(&stream, 0xffffffff, DUIPAI_RAW);
}
YIELDING int rand_r(unsigned *state) AS_DECLARED {
    duipai_word stream = mix(*state += 0x9e3779b9U);
    return (int)duipai_draw(&stream, RAND_MAX, DUIPAI_RAW);
}

YIELDING time_t time(time_t *out) AS_DECLARED { return seconds(out); }

YIELDING int clock_gettime(clockid_t which, struct timespec *out) AS_DECLARED {
    duipai_word now = which == CLOCK_PROCESS_CPUTIME_ID || which == CLOCK_THREAD_CPUTIME_ID ? processor_time() : wall_time();
    out->tv_sec = (time_t)(now / SECOND);
    out->tv_nsec = (long)(now % SECOND);
    return 0;
}

YIELDING int timespec_get(struct timespec *out, int base) AS_DECLARED { return clock_gettime(CLOCK_REALTIME, out) + base; }

YIELDING int gettimeofday(struct timeval *out, void *zone) AS_DECLARED {
    duipai_word now = wall_time();
    (void)zone;
    out->tv_sec = (time_t)(now / SECOND);
    out->tv_usec = (suseconds_t)(now % SECOND / 1000);
    return 0;
}

/* Above every real id, so that a signal sent to it reaches nobody. */
YIELDING pid_t getpid(void) AS_DECLARED {
    start();
    return (pid_t)((1 << 23) + mix(case_seed) % (1 << 23));
}

#endif
