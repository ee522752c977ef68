/* Adds Windows' names to the system's sys/timeb.h. */
#ifndef DUIPAI_TIMEB_H
#define DUIPAI_TIMEB_H
#pragma GCC system_header
#include_next <sys/timeb.h>

struct _timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};
#define __timeb64 _timeb
#define _ftime64 _ftime
#define _ftime_s _ftime
#define _ftime64_s _ftime

#ifdef __cplusplus
extern "C"
#endif
int _ftime(struct _timeb *now);

#endif
