// The number types that buffers and scalars hold, and their bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudalint::runtime {

enum class Element {
  Bool,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F16,
  BF16,
  F32,
  F64,
};

/// Holds every value of every Element exactly.
using Number = long double;

struct ElementInfo {
  /// As a spec writes it.
  const char *Name;
  /// As an .npy file does, without the byte order.
  const char *Dtype;
  size_t Bytes;
  Number Least, Most;
  /// The default relative tolerance.
  double Precision = 0;
};

const ElementInfo &infoOf(Element Type);
inline size_t sizeOf(Element Type) { return infoOf(Type).Bytes; }
inline bool isFloat(Element Type) { return Type >= Element::F16; }

/// In the order of the enumeration.
std::vector<std::string> elementNames();

/// Rounds to the nearest float. An integer must be in range.
void appendElement(std::string &Bytes, Element Type, Number Value);
Number elementAt(std::string_view Bytes, Element Type, size_t Index);

std::string formatNumber(Number Value);

} // namespace cudalint::runtime
