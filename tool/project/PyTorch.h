// PyTorch's headers and names, for extensions that have no compilation
// database.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <vector>

namespace cudalint {

/// Whether an #include names one of PyTorch's headers.
inline bool isPyTorchHeader(llvm::StringRef Name) {
  return Name.starts_with("torch/") || Name.starts_with("ATen/") ||
         Name.starts_with("c10/");
}

/// The macros that torch.utils.cpp_extension gives nvcc.
inline constexpr std::array PyTorchSwitches{
    "-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF_CONVERSIONS__",
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__", "-D__CUDA_NO_HALF2_OPERATORS__"};

/// The folders that torch.utils.cpp_extension would pass, from the active
/// Python environment. Empty if PyTorch is not installed there.
std::vector<std::string> pyTorchIncludeDirs();

/// "80 86" for "Ampere": what a name in TORCH_CUDA_ARCH_LIST stands for. Empty
/// for any other word.
llvm::StringRef archsOfPyTorchName(llvm::StringRef Name);

} // namespace cudalint
