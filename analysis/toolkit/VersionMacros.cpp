#include "analysis/toolkit/VersionMacros.h"

#include <set>

using namespace llvm;

namespace cudalint {

const VersionNumber *findVersionNumber(StringRef Macro) {
  static const std::vector<Scale> Toolkit{{1000, 10, 2, 19, 9, 9}},
      Thrust{{100000, 100, 1, 9, 30, 20}};
  static const VersionNumber All[] = {
      {"CUDA_VERSION", "CUDA", "cuda.h", Toolkit, {12, 8}},
      {"CUDART_VERSION", "CUDA", "cuda_runtime_api.h", Toolkit, {12, 8}},
      {"CUBLAS_VERSION",
       "cuBLAS",
       "cublas_v2.h",
       {{1000, 100, 9, 11, 9, 20}, {10000, 100, 11, 19, 20, 20}},
       {12, 8}},
      {"CUDNN_VERSION",
       "cuDNN",
       "cudnn.h",
       {{1000, 100, 2, 8, 9, 30}, {10000, 100, 9, 12, 40, 20}},
       {9, 1}},
      {"NCCL_VERSION_CODE",
       "NCCL",
       "nccl.h",
       {{1000, 100, 2, 2, 8, 20}, {10000, 100, 2, 3, 40, 20}},
       {2, 19}},
      {"THRUST_VERSION", "Thrust", "thrust/version.h", Thrust, {2, 8}},
      {"CUB_VERSION", "CUB", "cub/version.cuh", Thrust, {2, 8}},
      {"CCCL_VERSION",
       "CCCL",
       "cuda/version",
       {{1000000, 1000, 2, 9, 30, 20}},
       {2, 8}}};
  const auto *Found = std::ranges::find(All, Macro, &VersionNumber::Macro);
  return Found == std::end(All) ? nullptr : Found;
}

static bool holds(const Scale &Own, Version Release) {
  return Own.FirstMajor <= Release.Major && Release.Major <= Own.LastMajor &&
         Release.Minor <= Own.LastMinor;
}

static Version read(int64_t Number, const Scale &On) {
  return {static_cast<int>(Number / On.PerMajor),
          static_cast<int>(Number % On.PerMajor / On.PerMinor)};
}

bool VersionNumber::isOnScale(int64_t Number) const {
  // 0 and 1 test for presence, and nines stand for "all of that version".
  if (Number <= 1 || Number % 100 == 99)
    return true;
  // The first version of a new scale, on the old one, still falls between them.
  const Scale &Old = Scales.front();
  if (Scales.size() > 1 && Old.LastMajor < 11 &&
      Number ==
          Old.LastMajor * Old.PerMajor + (Old.LastMinor + 1) * Old.PerMinor)
    return true;
  return any_of(Scales, [&](const Scale &Own) {
    return holds(Own, read(Number, Own)) &&
           Number % Own.PerMinor <= Own.LastPatch;
  });
}

std::optional<Version> VersionNumber::meantBy(int64_t Number) const {
  static constexpr Scale Others[] = {
      {1, 1},      {10, 1},      {100, 1},      {100, 10},     {1000, 10},
      {1000, 100}, {10000, 100}, {10000, 1000}, {100000, 100}, {1000000, 1000}};
  // The library's own other scale is the likeliest.
  for (ArrayRef<Scale> Tried : {ArrayRef(Scales), ArrayRef(Others)}) {
    std::set<Version> Readings;
    for (const Scale &Other : Tried)
      if (Version Reading = read(Number, Other);
          Number % Other.PerMinor == 0 && Reading.Major + 3 >= Example.Major &&
          Reading.Major <= Example.Major + 2 &&
          any_of(Scales, [&](const Scale &Own) { return holds(Own, Reading); }))
        Readings.insert(Reading);
    if (Readings.size() == 1)
      return *Readings.begin();
  }
  return std::nullopt;
}

int VersionNumber::spell(Version Release) const {
  const Scale &Own =
      holds(Scales.front(), Release) ? Scales.front() : Scales.back();
  return Release.Major * Own.PerMajor + Release.Minor * Own.PerMinor;
}

ArrayRef<VersionParts> allVersionParts() {
  static constexpr VersionParts All[] = {
      {"__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__"},
      {"__CUDA_API_VER_MAJOR__", "__CUDA_API_VER_MINOR__"},
      {"CCCL_MAJOR_VERSION", "CCCL_MINOR_VERSION"},
      {"CUB_MAJOR_VERSION", "CUB_MINOR_VERSION"},
      {"THRUST_MAJOR_VERSION", "THRUST_MINOR_VERSION"},
      {"CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR"},
      {"CUSPARSE_VER_MAJOR", "CUSPARSE_VER_MINOR"},
      {"CUSOLVER_VER_MAJOR", "CUSOLVER_VER_MINOR"},
      {"CUFFT_VER_MAJOR", "CUFFT_VER_MINOR"},
      {"CUDNN_MAJOR", "CUDNN_MINOR"},
      {"NCCL_MAJOR", "NCCL_MINOR"}};
  return All;
}

bool isVersionMacro(StringRef Macro) {
  return findVersionNumber(Macro) ||
         any_of(allVersionParts(), [&](const VersionParts &Pair) {
           return Macro == Pair.Major || Macro == Pair.Minor;
         });
}

} // namespace cudalint
