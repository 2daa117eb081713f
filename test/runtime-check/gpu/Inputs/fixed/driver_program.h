// What both programs do around their load.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                            \
  do {                                                                         \
    CUresult status = (call);                                                  \
    if (status != CUDA_SUCCESS) {                                              \
      const char *name = "";                                                   \
      cuGetErrorName(status, &name);                                           \
      printf("%s\n", name);                                                    \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

inline void enterContext() {
  CUdevice device;
  CUcontext context;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));
}
