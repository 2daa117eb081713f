// Each guess with names that it takes, names that it leaves, and the name that
// fools it.
#include "analysis/NameGuesses.h"

#include <gtest/gtest.h>

#include <functional>

using namespace cudalint::guess;
using llvm::StringRef;

namespace {

using Names = std::initializer_list<StringRef>;

void expectGuess(const std::function<bool(StringRef)> &Guess, Names Taken,
                 Names Left, StringRef WronglyTaken) {
  for (StringRef Name : Taken)
    EXPECT_TRUE(Guess(Name)) << Name.str();
  for (StringRef Name : Left)
    EXPECT_FALSE(Guess(Name)) << Name.str();
  EXPECT_TRUE(Guess(WronglyTaken)) << WronglyTaken.str();
}

TEST(NameGuesses, Wrappers) {
  EXPECT_EQ(foldName("Link_Create"), "linkcreate");
  expectGuess([](StringRef N) { return wrappedName(N) == "culinkcreate"; },
              {"cuLinkCreate", "cuLinkCreate_v2_ptr", "cu_link_create_fn"},
              {"cuLinkCreateAll", "cuLinkCreate_ptr_fn"}, "cuLinkCreate100");
  expectGuess(forwardsCall, {"call", "InvokeChecked"}, {"bind", "recall"},
              "callCount");
}

TEST(NameGuesses, Libraries) {
  expectGuess([](StringRef N) { return isToolkitFunction(N, false); },
              {"cuInit", "nvrtcGetProgramLogSize", "nvJitLinkGetInfoLog"},
              {"current", "cu", "nvrtcPrintLog"}, "nvrtcShowErrors");
  EXPECT_TRUE(isToolkitFunction("cuLogsDumpToFile", true));
  expectGuess(printsArguments, {"snprintf", "log_printf"}, {"sscanf"},
              "parse_printf_format");
  expectGuess(isVectorClass, {"SmallVector", "SmallVectorImpl"}, {"Vector3"},
              "SmallVectorField");
}

TEST(NameGuesses, Capability) {
  expectGuess(namesCapability,
              {"sm_version", "isAmpere", "get_cc", "has_sm80_mma"},
              {"major", "search", "isAdaptive", ""}, "network_capability");
  expectGuess(namesVersionPart, {"major", "minor_"}, {"majority"}, "Major");
  expectGuess(validates, {"checkArch", "REQUIRE", "is_supported"}, {"compile"},
              "invalidateCache");
}

TEST(NameGuesses, Images) {
  expectGuess(namesBinaryImage, {"cubin", "kFatBin", "fat_bin", "readSass"},
              {"image", "ptx_or_cubin"}, "isAssigned");
  expectGuess(namesPtx, {"kernelPTX"}, {"cubin"}, "cubinFromPtx");
  expectGuess(isImagePredicate, {"isCubin", "is_ptx", "isELF"},
              {"loadPtx", "isEmpty"}, "isSELFtest");
  expectGuess(
      [](StringRef N) { return comparesWithImageKind(N, false, ".ptx"); },
      {"ends_with", "strcmp", "rfind"}, {"append", ""}, "replaceWith");
  EXPECT_TRUE(comparesWithImageKind("", true, ".cubin"));
  EXPECT_FALSE(comparesWithImageKind("strcmp", true, ".txt"));
  expectGuess(searchesText, {"find", "replaceAll", "StartsWith"}, {"load"},
              "loadMatchingKernel");
}

TEST(NameGuesses, Versions) {
  expectGuess(namesCudaVersion,
              {"CUDART_VERSION", "if __CUDACC_VER_MAJOR__ > 11"},
              {"GCC_VERSION", "USE_CUDA"}, "if USE_CUDA && APP_VERSION > 2");
  expectGuess(asksForCudaVersion, {"cuDriverGetVersion", "nvrtc_version"},
              {"appVersion", "cudaMalloc"}, "audioDriverVersion");
  expectGuess(namesLibraryVersion,
              {"CUSPARSE_VERSION", "NCCL_MAJOR", "TORCH_VERSION_MINOR"},
              {"APP_VERSION", "CUDA_VERSION_H", "USE_CUDA"}, "CURL_VERSION");
}

TEST(NameGuesses, Macros) {
  expectGuess(usesAtomicsOrVotes, {"atomicAdd(p, 1)", "__any(x)", "__all(x)"},
              {"*p += 1"}, "__alloc(n)");
  expectGuess(isCudaSwitch, {"USE_CUDA", "TI_WITH_CUDA", "CUDA_ENABLED"},
              {"DONT_USE_CUDA", "USE_CUDA_GRAPH", "CUDA", "_HAS_CUDA"},
              "REFUSE_TO_USE_CUDA");
  expectGuess(isHostDeviceMacro, {"HOST_DEVICE", "C10_HOST_DEVICE"},
              {"HOST_DEVICE_COPY"}, "USB_HOST_DEVICE");
  expectGuess(isDeviceSpecifier,
              {"_CCCL_DEVICE", "LIB_GLOBAL", "KOKKOS_FUNCTION"},
              {"DEVICE_COUNT", "LIB_KERNEL"}, "PUSB_DEVICE");
  expectGuess(isIncludeGuard, {"__CUDA_FP16_H__", "CUB_UTIL_CUH", "LIB_HPP"},
              {"CUDA_HAS_FP4", "WIDTH"}, "HAVE_CUDA_FP4_H");
  expectGuess(mayBeBuildMacro, {"BLOCK_SIZE", "N"}, {"scale", "kDepth", ""},
              "FP8");
}

TEST(NameGuesses, Toolkit) {
  expectGuess(hasToolkitPrefix, {"cuCtxCreate", "__nv_fp4_e2m1", "CUB_MAX"},
              {"texture", "saturate", "double4_16a"}, "cursor");
  expectGuess([](StringRef N) { return isTellingField("cudaDeviceProp", N); },
              {"memoryClockRate"}, {"id", "reserved", "luidMask"}, "clockRate");
  EXPECT_FALSE(isTellingField("cub", "DeviceSpmv"));
}

} // namespace
