/* Stands in for windows.h on other systems: its clocks, and calls that do nothing a judge could see. */
#ifndef DUIPAI_WINDOWS_H
#define DUIPAI_WINDOWS_H
#pragma GCC system_header

/* The real header brings these in, and programs rely on that. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define TRUE 1
#define FALSE 0
#define WINAPI
#define CP_UTF8 65001
#define ZeroMemory(start, size) memset(start, 0, size)

/* Windows' long has 32 bits. */
typedef int BOOL, LONG;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD, ULONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef union {
    struct { DWORD LowPart; LONG HighPart; };
    LONGLONG QuadPart;
} LARGE_INTEGER;
typedef struct _SYSTEMTIME {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
} SYSTEMTIME;

#ifdef __cplusplus
extern "C" {
#endif
DWORD GetTickCount(void);
ULONGLONG GetTickCount64(void);
DWORD timeGetTime(void);
BOOL QueryPerformanceCounter(LARGE_INTEGER *count);
BOOL QueryPerformanceFrequency(LARGE_INTEGER *perSecond);
void GetSystemTime(SYSTEMTIME *now);
void GetLocalTime(SYSTEMTIME *now);
DWORD GetCurrentProcessId(void);
void Sleep(DWORD milliseconds);
BOOL SetConsoleCP(UINT page);
BOOL SetConsoleOutputCP(UINT page);
#ifdef __cplusplus
}
#endif

#endif
