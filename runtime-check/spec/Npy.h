// NumPy's .npy files, in which a spec gives inputs and expected outputs.
#pragma once

#include "runtime-check/kernel/Element.h"

namespace cudalint::runtime {

struct Array {
  Element Type = Element::U8;
  /// Row by row; the shape is dropped.
  std::string Bytes;
};

/// Refuses, with the cause alone, what is not a plain array of numbers.
Array parseNpy(std::string_view File);

} // namespace cudalint::runtime
