// What the generated host programs share. Their builds differ in DEBUG, NDEBUG, ALT and OpenMP.
#pragma once
#include <assert.h>
#include <cuda.h>
#include <nvrtc.h>

#ifdef __cplusplus
extern "C" {
#endif
int effect(int what);
void stop(void) __attribute__((noreturn));
void quoted(const char *text);
void finishElsewhere(CUlinkState link);
int runCase(int number, int input);
#ifdef __cplusplus
}
#endif

#define PTX ".version 8.0\n.target sm_75\n.visible .entry idle() { ret; }\n"
#define CHECK(call) do { if ((call) != 0) stop(); } while (0)
#define NAMED(call) do { int status = (call); if (status) { quoted(#call); stop(); } } while (0)
#define TWICE(call) do { if (call) effect(100 + (call)); } while (0)
#define RETRIED(call) for (int attempt = 0; attempt < 2 && (call); ++attempt) effect(7)
#define ASSERTED(call) assert(!(call) || effect(8))
#define OR_LEAVE(test) if (test) goto done

#ifdef DEBUG
#define EITHER(call) do { int status = (call); if (status) effect(9); } while (0)
#define LOUD(call) do { if (call) effect(100 + (call)); } while (0)
#define LATE(call) (effect(10), (void)(call))
#define IF_DEBUG(...) __VA_ARGS__
#define DEBUG_COUNT 1
enum { debugCount = 1 };
#else
#define EITHER(call) (void)(call)
#define LOUD(call) (void)(call)
#define LATE(call) (void)(call)
#define IF_DEBUG(...)
#define DEBUG_COUNT 0
enum { debugCount = 0 };
#endif

#ifdef NDEBUG
#define CHECK_UNLESS_RELEASED(call) (void)0
#define WHEN_ASKED if (input & 1)
#else
#define CHECK_UNLESS_RELEASED(call) CHECK(call)
#define WHEN_ASKED
#endif

#ifdef _OPENMP
#define MASTER _Pragma("omp master")
#else
#define MASTER
#endif
