// A kernel's name and parameters, without a C++ parser. The types are the
// compiler's own, read from mangled names.
#pragma once

#include "runtime-check/kernel/Entry.h"
#include "toolkit/Arch.h"

#include <map>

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

/// The parameters. Types that \p Declared lacks come from the instructions.
std::vector<Parameter> parametersOf(const Entry &Compiled,
                                    const Prototype &Declared);

/// One kernel across all the architectures that it was compiled for.
struct Kernel {
  /// The demangled symbol, which is the same in every build.
  std::string Key;
  /// "scale<float>"; with the parameters' types if it is overloaded.
  std::string Name;
  std::vector<Parameter> Parameters;
  std::map<Arch, Entry> Entries;

  const Entry &newest() const { return Entries.rbegin()->second; }
};

} // namespace cudalint::runtime
