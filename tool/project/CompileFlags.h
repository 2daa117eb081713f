// What a compile command says about a file, as far as it matters to linting.
#pragma once

#include "toolkit/Arch.h"

namespace cudalint {

enum class Language { Cuda, Cxx, C };

struct IncludeDir {
  enum Kind {
    /// -iquote
    Quoted,
    /// -I
    Angled,
    /// -isystem. Findings never stand in a library's headers.
    Library,
  };
  std::string Path;
  Kind Search = Angled;
  /// -idirafter: a guessed folder must hide no stated or installed header.
  bool IsLast = false;

  bool operator==(const IncludeDir &) const = default;
};

struct CompileFlags {
  /// False where the flags are guesses: there was no command for the file.
  bool Known = false;
  /// Empty to go by the file's name.
  std::optional<Language> Lang;
  /// "c++17"; empty for the default.
  std::string Standard;
  std::vector<IncludeDir> IncludeDirs;
  /// "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> Macros;
  std::vector<std::string> ForcedIncludes;
  /// The files that flags were read from.
  std::set<std::string> ResponseFiles;
  /// The host compiler's flags that change the language or its macros.
  std::vector<std::string> HostFlags;
  /// nvcc's flags that change the device code, but not how it is parsed.
  std::vector<std::string> CodeGeneration;
  /// The architectures that device code is compiled for.
  ArchSet Targets;
  /// Those that the command itself names, the real ones of -code included.
  ArchSet CommandArchs;
  /// Those of both that come from -arch alone, and go with a later -arch.
  ArchSet OfLastArch;
  bool RelaxedConstexpr = false;
  bool ExtendedLambda = false;
  bool RelocatableDeviceCode = false;
  bool DeviceDebug = false;
  /// The command builds no host code, as with -ptx.
  bool DeviceOnly = false;
  /// It leaves device functions to a later step: -ptx, -ltoir or -ewp.
  bool LinksLater = false;
  /// -static-global-template-stub=false
  bool SharesStubs = false;
  /// NVRTC's -default-device.
  bool DefaultDevice = false;
  /// The command is nvcc's, or that of a launcher which calls nvcc.
  bool RunsNvcc = false;

  bool operator==(const CompileFlags &) const = default;
};

} // namespace cudalint
