// How nvcc's flags are spelt, and those of Clang and GCC that mean the same.
// The linter and the verifier both read a command through this one table.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cudalint {

struct NvccFlag {
  enum Kind {
    /// Not in the table, or no flag at all.
    Other,
    Include,
    QuoteInclude,
    LibraryInclude,
    ForcedInclude,
    Define,
    Undefine,
    Standard,
    Language,
    Architecture,
    Code,
    GenerateCode,
    RelaxedConstexpr,
    ExtendedLambda,
    RelocatableDeviceCode,
    DeviceDebug,
    LineInfo,
    DefaultStream,
    /// It changes the device code, but not how the source is parsed.
    CodeGeneration,
    /// The host compiler's, and it changes the language or its macros.
    HostDialect,
    HostOptions,
    PtxasOptions,
    LinkerOptions,
    OptionsFile,
    /// It chooses what is written, or where.
    Output,
  };

  Kind Is = Other;
  /// The first of its names in the table.
  std::string Name;
  /// Empty for a switch.
  std::string Value;
  /// The one or two words that the command has for it.
  std::vector<std::string> Written;

  /// As one word: "-Iinclude", "-std=c++20", "--restrict".
  std::string spelling() const;
  /// Of an Architecture or GenerateCode: "compute_80", "native".
  std::string targetName() const;
};

/// Refuses a flag that lacks its value.
std::vector<NvccFlag> readNvccFlags(std::span<const std::string> Words);

/// The items of a value: nvcc splits it at each comma that is neither escaped
/// nor quoted. They keep their quotes.
std::vector<std::string> splitNvccList(std::string_view List);

/// \p Item as a list that nvcc does not split.
std::string escapeCommas(std::string_view Item);

} // namespace cudalint
