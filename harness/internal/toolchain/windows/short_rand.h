/* Gives rand the 15 bits that it has on Windows. Both windows.c and a takeover draw up to RAND_MAX. */
#pragma GCC system_header
#include <stdlib.h>
#undef RAND_MAX
#define RAND_MAX 0x7fff
