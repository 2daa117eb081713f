// What the generated device programs share.
#pragma once

#ifdef __CUDACC__
#define DEVICE __device__
#define EITHER_SIDE __host__ __device__
__host__ __device__ int effect(int what);
#else
#define DEVICE
#define EITHER_SIDE
extern "C" int effect(int what);
extern "C" int runCase(int number, int input);
#endif

#define CHECK(test) do { if (!(test)) throw 1; } while (0)
#define CHECK_EQ(left, right) do { if ((left) != (right)) throw "differ"; } while (0)
#define SOFT(test) do { if (!(test)) { if (input == 1) return 5; throw 1; } } while (0)
#define COUNTED(test) do { if (!(test)) { effect(11); throw 1; } } while (0)
#define POLLED(test) do { if (!(test)) throw 1; } while (++input < 4)

#ifdef NDEBUG
#define DEBUG_CHECK(test) (void)0
#define FAIL() (void)0
#define FAILED(test) 0
#define EXCUSE return 6;
#define WORDED(test) do { if (!(test)) throw 1; } while (0)
#else
#define DEBUG_CHECK(test) CHECK(test)
#define FAIL() throw 1
#define FAILED(test) !(test)
#define EXCUSE
#define WORDED(test) do { if (!(test)) throw #test; } while (0)
#endif

#define MAY_FAIL(test) do { if (!(test)) FAIL(); } while (0)
#define MAY_TEST(test) do { if (FAILED(test)) throw 1; } while (0)
#define MAY_EXCUSE(test) do { if (!(test)) { EXCUSE throw 1; } } while (0)
