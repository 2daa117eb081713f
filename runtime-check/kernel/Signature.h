// A kernel's name and parameters, without a C++ parser. The types are the
// compiler's own, read from mangled names.
#pragma once

#include "runtime-check/kernel/Entry.h"

namespace cudalint::runtime {

/// Returns \p Symbol itself if it is not mangled.
std::string demangle(const std::string &Symbol);

struct Signature {
  /// "ops::scale<float>".
  std::string Name;
  /// Empty where only the symbol is known, as for an extern "C" kernel.
  std::optional<std::vector<std::string>> Types;

  /// Reads a demangled name.
  static Signature parse(const std::string &Demangled);
  /// "scale": no namespace and no template arguments.
  std::string identifier() const;
};

/// What the source says of a kernel's parameters. Either list may be empty.
struct Prototype {
  std::vector<std::string> Types, Names;
};

struct Parameter {
  /// "argument 2" if the source gave none.
  std::string Name;
  /// "float const*"; empty if unknown.
  std::string Spelling;
  size_t Bytes = 0;
  bool IsPointer = false, ReadOnly = false;
  /// Of the value, or of what it points to. Empty for any other type.
  std::optional<Element> Type;
  /// 4 for float4.
  unsigned Lanes = 1;
};

/// Where \p Declared has no types, they are inferred from the instructions.
std::vector<Parameter> parametersOf(const Entry &Compiled,
                                    const Prototype &Declared);

} // namespace cudalint::runtime
