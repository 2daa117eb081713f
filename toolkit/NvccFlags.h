// How nvcc's flags are spelt, and those of Clang and GCC that mean the same.
// The linter and the verifier both read a command through this one table.
#pragma once

#include "toolkit/Arch.h"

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
    /// Clang's.
    OffloadArch,
    NoOffloadArch,
    RelaxedConstexpr,
    ExtendedLambda,
    RelocatableDeviceCode,
    LinkTimeOptimize,
    WholeProgram,
    StaticStubs,
    DeviceDebug,
    DeviceOptimize,
    LineInfo,
    DefaultStream,
    /// It changes the device code, but not how the source is parsed.
    CodeGeneration,
    /// The host compiler's, and it changes the language or its macros.
    HostDialect,
    HostOptimize,
    NoExceptions,
    HostOptions,
    PreprocessorOptions,
    PtxasOptions,
    LinkerOptions,
    OptionsFile,
    /// It chooses what is written, or where.
    Output,
    /// It chooses an output that has no host code.
    DeviceOutput,
    /// It steers nvcc itself, or one of its inner tools.
    Driver,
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
  /// Each architecture that its value mentions.
  ArchSet namedArchs() const;
  bool isMacro() const { return Is == Define || Is == Undefine; }
  /// Whether it names folders or headers for the preprocessor.
  bool isPath() const { return Is >= Include && Is <= ForcedInclude; }
  /// Whether it has a say in which architectures are built.
  bool choosesTargets() const;
  /// Whether GCC and Clang would refuse it.
  bool isNvccOnly() const;
  /// The macros, paths or words that nvcc makes of its value.
  std::vector<std::string> items() const;
};

/// Refuses a flag that lacks its value.
std::vector<NvccFlag> readNvccFlags(std::span<const std::string> Words);

/// nvcc reads their words before and after those of its command line.
constexpr const char *PrependVariable = "NVCC_PREPEND_FLAGS",
                     *AppendVariable = "NVCC_APPEND_FLAGS";

/// The flags in one of those. A refusal names the variable.
std::vector<NvccFlag> readNvccVariable(const char *Name);

/// Takes the flags that \p Keep rejects out of both variables.
void filterNvccVariables(bool (*Keep)(const NvccFlag &));

} // namespace cudalint
