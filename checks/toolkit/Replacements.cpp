#include "checks/toolkit/Replacements.h"

#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudalint {

ArrayRef<Replacement> allReplacements() {
  using enum Replacement::Kind;
  constexpr StringRef Edges = "the edges' data";
  constexpr StringRef Objects =
      "use a texture or surface object, from cudaCreateTextureObject or "
      "cudaCreateSurfaceObject";
  constexpr StringRef NoBase =
      "drop this base class, as nothing needs its typedefs";
  static constexpr Replacement All[] = {
      {"cudaThreadSynchronize", Rename, "cudaDeviceSynchronize"},
      {"cudaThreadExit", Rename, "cudaDeviceReset"},
      {"cudaThreadSetLimit", Rename, "cudaDeviceSetLimit"},
      {"cudaThreadGetLimit", Rename, "cudaDeviceGetLimit"},
      {"cudaThreadSetCacheConfig", Rename, "cudaDeviceSetCacheConfig"},
      {"cudaThreadGetCacheConfig", Rename, "cudaDeviceGetCacheConfig"},
      {"cudaMemPrefetchAsync_v2", Rename, "cudaMemPrefetchAsync"},
      {"cudaMemAdvise_v2", Rename, "cudaMemAdvise"},
      {"PFN_cuTensorMapEncodeTiled", Rename,
       "PFN_cuTensorMapEncodeTiled_v12000"},
      {"PFN_cuTensorMapEncodeIm2col", Rename,
       "PFN_cuTensorMapEncodeIm2col_v12000"},

      {"cudaDeviceProp::clockRate", Attribute, "cudaDevAttrClockRate"},
      {"cudaDeviceProp::memoryClockRate", Attribute,
       "cudaDevAttrMemoryClockRate"},
      {"cudaDeviceProp::computeMode", Attribute, "cudaDevAttrComputeMode"},
      {"cudaDeviceProp::deviceOverlap", Attribute, "cudaDevAttrGpuOverlap"},
      {"cudaDeviceProp::kernelExecTimeoutEnabled", Attribute,
       "cudaDevAttrKernelExecTimeout"},
      {"cudaDeviceProp::maxTexture1DLinear", Attribute,
       "cudaDevAttrMaxTexture1DLinearWidth"},
      {"cudaDeviceProp::singleToDoublePrecisionPerfRatio", Attribute,
       "cudaDevAttrSingleToDoublePrecisionPerfRatio"},

      {"cuCtxCreate", NullArgument, "the context's parameters", "", 1},
      {"cudaGraphAddNode", NullArgument, Edges, "", 3},
      {"cudaGraphAddDependencies", NullArgument, Edges, "", 3},
      {"cudaGraphRemoveDependencies", NullArgument, Edges, "", 3},
      {"cudaGraphGetEdges", NullArgument, Edges, "", 3},
      {"cudaGraphNodeGetDependencies", NullArgument, Edges, "", 2},
      {"cudaGraphNodeGetDependentNodes", NullArgument, Edges, "", 2},
      {"cudaStreamGetCaptureInfo", NullArgument, Edges, "", 5},
      {"cudaStreamUpdateCaptureDependencies", NullArgument, Edges, "", 2},
      {"cuGraphAddNode", NullArgument, Edges, "", 3},
      {"cuGraphAddDependencies", NullArgument, Edges, "", 3},
      {"cuGraphRemoveDependencies", NullArgument, Edges, "", 3},
      {"cuGraphGetEdges", NullArgument, Edges, "", 3},
      {"cuGraphNodeGetDependencies", NullArgument, Edges, "", 2},
      {"cuGraphNodeGetDependentNodes", NullArgument, Edges, "", 2},
      {"cuStreamGetCaptureInfo", NullArgument, Edges, "", 5},
      {"cuStreamUpdateCaptureDependencies", NullArgument, Edges, "", 2},
      {"cudaMemPrefetchAsync", Location, ", 0", "", 2},
      {"cudaMemAdvise", Location, "", "", 3},

      {"cub::Max", Rename, "::cuda::maximum<>", "cuda/functional"},
      {"cub::Min", Rename, "::cuda::minimum<>", "cuda/functional"},
      {"cub::Sum", Rename, "::cuda::std::plus<>", "cuda/std/functional"},
      {"cub::Difference", Rename, "::cuda::std::minus<>",
       "cuda/std/functional"},
      {"cub::Division", Rename, "::cuda::std::divides<>",
       "cuda/std/functional"},
      {"cub::Equality", Rename, "::cuda::std::equal_to<>",
       "cuda/std/functional"},
      {"cub::Inequality", Rename, "::cuda::std::not_equal_to<>",
       "cuda/std/functional"},
      {"cub::CTA_SYNC", Rename, "__syncthreads"},
      {"cub::WARP_SYNC", Rename, "__syncwarp"},

      {"cudaDeviceProp::cooperativeMultiDeviceLaunch", Advice,
       "launch on each device by itself, with cudaLaunchCooperativeKernel"},
      {"cudaLaunchCooperativeKernelMultiDevice", Advice,
       "launch on each device by itself, with cudaLaunchCooperativeKernel"},
      {"cudaGetDriverEntryPoint", Advice,
       "use 'cudaGetDriverEntryPointByVersion'"},
      {"cudaStreamGetCaptureInfo_v2", Advice,
       "use 'cudaStreamGetCaptureInfo', with the edges' data or null as "
       "argument 6"},
      {"texture", Advice, Objects},
      {"surface", Advice, Objects},
      {"textureReference", Advice, Objects},
      {"cudaBindTexture", Advice, Objects},
      {"cudaBindTexture2D", Advice, Objects},
      {"cudaBindTextureToArray", Advice, Objects},
      {"cudaBindSurfaceToArray", Advice, Objects},
      {"cudaUnbindTexture", Advice, Objects},
      {"<texture_fetch_functions.h>", Advice,
       "drop it: nvcc declares the functions for texture objects by itself"},
      {"<surface_functions.h>", Advice,
       "drop it: nvcc declares the functions for surface objects by itself"},
      {"cub::TransformInputIterator", Advice,
       "use 'thrust::transform_iterator'"},
      {"cub::CountingInputIterator", Advice, "use 'thrust::counting_iterator'"},
      {"cub::ConstantInputIterator", Advice, "use 'thrust::constant_iterator'"},
      {"cub::DiscardOutputIterator", Advice, "use 'thrust::discard_iterator'"},
      {"cub::LaneId", Advice, "use 'cuda::ptx::get_sreg_laneid'"},
      {"cub::DivideAndRoundUp", Advice, "use 'cuda::ceil_div'"},
      {"cub::Int2Type", Advice, "use 'cuda::std::integral_constant'"},
      {"cub::If", Advice, "use 'cuda::std::conditional'"},
      {"cub::FpLimits", Advice, "use 'cuda::std::numeric_limits'"},
      {"cub::DeviceSpmv", Advice, "use cuSPARSE's cusparseSpMV"},
      {"cub::GridBarrier", Advice, "use cooperative groups' grid_group::sync"},
      {"CUB_MAX", Advice, "use 'cuda::std::max'"},
      {"CUB_MIN", Advice, "use 'cuda::std::min'"},
      {"thrust::identity", Advice,
       "use 'cuda::std::identity', which takes no type"},
      {"thrust::optional", Advice, "use 'cuda::std::optional'"},
      {"thrust::unary_function", Advice, NoBase},
      {"thrust::binary_function", Advice, NoBase},
  };
  return All;
}

const Replacement *findReplacement(StringRef Key) {
  ArrayRef<Replacement> All = allReplacements();
  const auto *Found = std::ranges::find(All, Key, &Replacement::Key);
  return Found == All.end() ? nullptr : Found;
}

std::string Replacement::advice() const {
  switch (How) {
  case Rename:
    return ("use '" + New.ltrim(':') + "'").str();
  case Attribute:
    return ("ask cudaDeviceGetAttribute for '" + New + "'").str();
  case NullArgument:
    return ("pass " + New + ", or null, as argument " + Twine(Index + 1)).str();
  case Location:
    return std::string("pass a cudaMemLocation in place of the device") +
           (New.empty() ? "" : ", and then flags");
  default:
    return New.str();
  }
}

} // namespace cudalint
