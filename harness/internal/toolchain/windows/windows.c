/* Defines what the headers beside it declare. It is both C and C++. */
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include <sys/timeb.h>
#include <windows.h>

/* A program's own definition wins. */
#define WEAK __attribute__((weak))

static ULONGLONG microseconds(void) {
    struct timeval now;
    gettimeofday(&now, NULL);
    return (ULONGLONG)now.tv_sec * 1000000 + (ULONGLONG)now.tv_usec;
}

/* Ticks count from the machine's start, so programs take them to fit in an int. */
WEAK ULONGLONG GetTickCount64(void) {
    static ULONGLONG started;
    ULONGLONG now = microseconds() / 1000;
    if (!started) started = now - now % (1 << 30);
    return now - started;
}
WEAK DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }
WEAK DWORD timeGetTime(void) { return GetTickCount(); }

WEAK BOOL QueryPerformanceCounter(LARGE_INTEGER *count) {
    count->QuadPart = (LONGLONG)microseconds();
    return TRUE;
}

WEAK BOOL QueryPerformanceFrequency(LARGE_INTEGER *perSecond) {
    perSecond->QuadPart = 1000000;
    return TRUE;
}

WEAK void GetSystemTime(SYSTEMTIME *now) {
    ULONGLONG moment = microseconds();
    time_t seconds = (time_t)(moment / 1000000);
    struct tm parts;
    gmtime_r(&seconds, &parts);
    now->wYear = (WORD)(parts.tm_year + 1900);
    now->wMonth = (WORD)(parts.tm_mon + 1);
    now->wDayOfWeek = (WORD)parts.tm_wday;
    now->wDay = (WORD)parts.tm_mday;
    now->wHour = (WORD)parts.tm_hour;
    now->wMinute = (WORD)parts.tm_min;
    now->wSecond = (WORD)parts.tm_sec;
    now->wMilliseconds = (WORD)(moment / 1000 % 1000);
}
WEAK void GetLocalTime(SYSTEMTIME *now) { GetSystemTime(now); }

WEAK int _ftime(struct _timeb *now) {
    ULONGLONG moment = microseconds();
    now->time = (time_t)(moment / 1000000);
    now->millitm = (unsigned short)(moment / 1000 % 1000);
    now->timezone = now->dstflag = 0;
    return 0;
}

WEAK DWORD GetCurrentProcessId(void) { return (DWORD)getpid(); }

/* People sleep so that the clock gives a new seed, which a campaign sees to. */
WEAK void Sleep(DWORD milliseconds) { (void)milliseconds; }
WEAK BOOL SetConsoleCP(UINT page) { return page != 0; }
WEAK BOOL SetConsoleOutputCP(UINT page) { return page != 0; }

#if RAND_MAX == 0x7fff && !defined DUIPAI_TAKEOVER_H
#if defined __cplusplus && defined __GLIBC__
#define AS_DECLARED __THROW
#else
#define AS_DECLARED
#endif
WEAK int rand(void) AS_DECLARED { return (int)(random() & RAND_MAX); }
WEAK void srand(unsigned seed) AS_DECLARED { srandom(seed); }
#endif
