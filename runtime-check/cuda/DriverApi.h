// The part of cuda.h that is used, declared here so that the build needs no
// toolkit. test/runtime-check/declarations.test compares it with the real one.
#pragma once

#include <cstddef>

namespace cudalint::runtime::cu {

using Status = int;
using Address = unsigned long long;
using Memory = unsigned long long;
/// A context, module, function or stream.
using Handle = void *;

struct Location {
  int Type, Id;
};
struct AllocationProperties {
  int Type, HandleTypes;
  Location Where;
  void *Win32Data;
  unsigned char Flags[8];
};
struct Access {
  Location Where;
  int Flags;
};

// X(our name, cuda.h's name, value)
#define CUDALINT_DRIVER_CONSTANTS(X)                                           \
  X(Success, CUDA_SUCCESS, 0)                                                  \
  X(OutOfMemory, CUDA_ERROR_OUT_OF_MEMORY, 2)                                  \
  X(StubLibrary, CUDA_ERROR_STUB_LIBRARY, 34)                                  \
  X(NoDevice, CUDA_ERROR_NO_DEVICE, 100)                                       \
  X(NoJitCompiler, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, 221)                     \
  X(UnsupportedPtxVersion, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)            \
  X(JitDisabled, CUDA_ERROR_JIT_COMPILATION_DISABLED, 223)                     \
  X(NotReady, CUDA_ERROR_NOT_READY, 600)                                       \
  X(AssertionFailed, CUDA_ERROR_ASSERT, 710)                                   \
  X(IllegalInstruction, CUDA_ERROR_ILLEGAL_INSTRUCTION, 715)                   \
  X(LaunchFailed, CUDA_ERROR_LAUNCH_FAILED, 719)                               \
  X(SystemNotReady, CUDA_ERROR_SYSTEM_NOT_READY, 802)                          \
  X(DriverMismatch, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803)                    \
  X(NoCompatibility, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, 804)           \
  X(InfoLog, CU_JIT_INFO_LOG_BUFFER, 3)                                        \
  X(InfoLogSize, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, 4)                         \
  X(LineInfo, CU_JIT_GENERATE_LINE_INFO, 13)                                   \
  X(ErrorLog, CU_JIT_ERROR_LOG_BUFFER, 5)                                      \
  X(ErrorLogSize, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                       \
  X(CapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)         \
  X(CapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)         \
  X(MaxSharedBytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97) \
  X(StaticSharedBytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                 \
  X(MaxDynamicSharedBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8) \
  X(PinnedAllocation, CU_MEM_ALLOCATION_TYPE_PINNED, 1)                        \
  X(OnDevice, CU_MEM_LOCATION_TYPE_DEVICE, 1)                                  \
  X(ReadWrite, CU_MEM_ACCESS_FLAGS_PROT_READWRITE, 3)

// X(our name, symbol, parameters...). Each returns a Status.
#define CUDALINT_DRIVER_FUNCTIONS(X)                                           \
  X(Init, cuInit, unsigned)                                                    \
  X(GetVersion, cuDriverGetVersion, int *)                                     \
  X(GetErrorName, cuGetErrorName, cu::Status, const char **)                   \
  X(CountDevices, cuDeviceGetCount, int *)                                     \
  X(GetDevice, cuDeviceGet, int *, int)                                        \
  X(GetDeviceName, cuDeviceGetName, char *, int, int)                          \
  X(GetDeviceAttribute, cuDeviceGetAttribute, int *, int, int)                 \
  X(RetainContext, cuDevicePrimaryCtxRetain, cu::Handle *, int)                \
  X(SetContext, cuCtxSetCurrent, cu::Handle)                                   \
  X(Synchronize, cuCtxSynchronize)                                             \
  X(QueryStream, cuStreamQuery, cu::Handle)                                    \
  X(LoadModule, cuModuleLoadDataEx, cu::Handle *, const void *, unsigned,      \
    int *, void **)                                                            \
  X(GetFunction, cuModuleGetFunction, cu::Handle *, cu::Handle, const char *)  \
  X(GetGlobal, cuModuleGetGlobal_v2, cu::Address *, size_t *, cu::Handle,      \
    const char *)                                                              \
  X(GetFunctionAttribute, cuFuncGetAttribute, int *, int, cu::Handle)          \
  X(SetFunctionAttribute, cuFuncSetAttribute, cu::Handle, int, int)            \
  X(Launch, cuLaunchKernel, cu::Handle, unsigned, unsigned, unsigned,          \
    unsigned, unsigned, unsigned, unsigned, cu::Handle, void **, void **)      \
  X(LaunchCooperative, cuLaunchCooperativeKernel, cu::Handle, unsigned,        \
    unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, cu::Handle,    \
    void **)                                                                   \
  X(GetMemoryInfo, cuMemGetInfo_v2, size_t *, size_t *)                        \
  X(Allocate, cuMemAlloc_v2, cu::Address *, size_t)                            \
  X(Free, cuMemFree_v2, cu::Address)                                           \
  X(SetBytes, cuMemsetD8_v2, cu::Address, unsigned char, size_t)               \
  X(CopyToDevice, cuMemcpyHtoD_v2, cu::Address, const void *, size_t)          \
  X(CopyToHost, cuMemcpyDtoH_v2, void *, cu::Address, size_t)

// Drivers before CUDA 10.2 lack these, so they may be null.
#define CUDALINT_DRIVER_MAPPING_FUNCTIONS(X)                                   \
  X(GetGranularity, cuMemGetAllocationGranularity, size_t *,                   \
    const cu::AllocationProperties *, int)                                     \
  X(ReserveAddresses, cuMemAddressReserve, cu::Address *, size_t, size_t,      \
    cu::Address, unsigned long long)                                           \
  X(FreeAddresses, cuMemAddressFree, cu::Address, size_t)                      \
  X(CreateMemory, cuMemCreate, cu::Memory *, size_t,                           \
    const cu::AllocationProperties *, unsigned long long)                      \
  X(ReleaseMemory, cuMemRelease, cu::Memory)                                   \
  X(Map, cuMemMap, cu::Address, size_t, size_t, cu::Memory,                    \
    unsigned long long)                                                        \
  X(Unmap, cuMemUnmap, cu::Address, size_t)                                    \
  X(SetAccess, cuMemSetAccess, cu::Address, size_t, const cu::Access *, size_t)

// NOLINTNEXTLINE(bugprone-macro-parentheses): Name is being declared.
#define CUDALINT_DEFINE(Name, Original, Value) constexpr int Name = Value;
CUDALINT_DRIVER_CONSTANTS(CUDALINT_DEFINE)
#undef CUDALINT_DEFINE

} // namespace cudalint::runtime::cu
