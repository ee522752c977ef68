/* Comes before a generator's first line. It includes nothing, so it costs no
   compile time and brings in no name that the generator might use. */
#ifndef DUIPAI_TAKEOVER_H
#define DUIPAI_TAKEOVER_H
#pragma GCC system_header

/* These rename only the C library's symbols, not variables or overloads. */
#pragma redefine_extname rand duipai_rand
#pragma redefine_extname srand duipai_srand
#pragma redefine_extname clock duipai_clock
#ifndef _WIN32
#pragma redefine_extname rand_r duipai_rand_r
#pragma redefine_extname random duipai_random
#pragma redefine_extname srandom duipai_srandom
#pragma redefine_extname drand48 duipai_drand48
#pragma redefine_extname lrand48 duipai_lrand48
#pragma redefine_extname mrand48 duipai_mrand48
#pragma redefine_extname erand48 duipai_erand48
#pragma redefine_extname nrand48 duipai_nrand48
#pragma redefine_extname jrand48 duipai_jrand48
#pragma redefine_extname srand48 duipai_srand48
#pragma redefine_extname time duipai_time
#pragma redefine_extname gettimeofday duipai_gettimeofday
#pragma redefine_extname clock_gettime duipai_clock_gettime
#pragma redefine_extname timespec_get duipai_timespec_get
#pragma redefine_extname getpid duipai_getpid
#endif

typedef unsigned long long duipai_word;
enum duipai_kind { DUIPAI_RAW, DUIPAI_BOUNDED, DUIPAI_PLACE };

#ifdef __cplusplus
extern "C" {
#endif
/* A stream is the state of one engine. Equal streams draw equal values. */
duipai_word duipai_stream(duipai_word seed);
duipai_word duipai_draw(duipai_word *stream, duipai_word most, enum duipai_kind kind);
/* Returns an order of 0..count-1, which lasts until the next call. */
duipai_word *duipai_order(duipai_word *stream, duipai_word count);
extern duipai_word duipai_rand_stream, duipai_device_stream;
#ifdef __cplusplus
}

/* In testlib, random_t::nextBits is the only source of randomness. Its definition
   is set aside, and each call becomes a draw below the caller's bound, n. */
inline long long duipai_testlib_bits(duipai_word &stream, long long n, bool narrow) {
    long long value = (long long)duipai_draw(&stream, (duipai_word)n - 1, DUIPAI_BOUNDED);
    return narrow && (n & -n) == n ? value * ((1LL << 31) / n) : value; /* a power of 2 takes the top bits */
}
#define DUIPAI_BITS_int duipai_unused_bits(long long n, int
#define DUIPAI_BITS_31 duipai_testlib_bits(seed, n, true
#define DUIPAI_BITS_63 duipai_testlib_bits(seed, n, false
#define DUIPAI_BITS_32 DUIPAI_BITS_63
#define DUIPAI_BITS_lowerBitCount (lowerBitCount
#define DUIPAI_BITS_26 duipai_draw(&seed, (1 << 26) - 1, DUIPAI_RAW
#define DUIPAI_BITS_27 duipai_draw(&seed, (1 << 27) - 1, DUIPAI_RAW

/* testlib's include guard is empty once it is defined; elsewhere nextBits is the user's. */
#define DUIPAI_NEXT(bits) DUIPAI_BITS_##bits)
#define DUIPAI_NEXT_TESTLIB_H_ duipai_next_bits
#define DUIPAI_PASTE(a, b) a##b
#define DUIPAI_JOIN(a, b) DUIPAI_PASTE(a, b)
#define nextBits DUIPAI_JOIN(DUIPAI_NEXT, _TESTLIB_H_)
#endif

#endif
