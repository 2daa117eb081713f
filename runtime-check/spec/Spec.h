// The JSON file in which a user states what cannot be guessed. docs/verifier.md
// describes its fields.
#pragma once

#include "runtime-check/kernel/Kernel.h"
#include "runtime-check/kernel/Launch.h"

#include <functional>

namespace cudalint::runtime {

struct KernelSpec {
  std::vector<Launch> Launches;
  /// What a draft says is still to be filled in.
  std::string Todo;
};

/// By Kernel::Key.
using Spec = std::map<std::string, KernelSpec>;

/// The bytes of a file that the spec names. It may refuse.
using FileReader = std::function<std::string(const std::string &Name)>;

/// The spec in \p Text. Refuses, by field, what does not fit \p Kernels.
Spec readSpec(const std::string &Text, const std::string &FileName,
              const std::vector<Kernel> &Kernels, const FileReader &Read);

/// A spec to edit, made from the likeliest guess for each kernel.
std::string draftSpec(const std::vector<Kernel> &Kernels);

struct Array {
  Element Type = Element::U8;
  /// Row by row; the shape is dropped.
  std::string Bytes;
};

/// The array in one of NumPy's .npy files, in which a spec gives values.
/// Refuses, with the cause alone, what is not a plain array of numbers.
Array parseNpy(std::string_view File);

} // namespace cudalint::runtime
