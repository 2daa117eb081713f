#include "toolkit/NvccFlags.h"

#include "support/Refusal.h"
#include "support/Text.h"
#include "toolkit/Quoting.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace cudalint {
namespace {

using enum NvccFlag::Kind;

enum Syntax {
  /// It has no value. nvcc's own may have one dash or two.
  Switch,
  /// "-std=c++20" or "-std c++20".
  Valued,
  /// As Valued, and a name with one dash also as in "-Iinclude".
  Joined,
};

struct Spelling {
  NvccFlag::Kind Is;
  Syntax Form;
  std::vector<std::string_view> Names;
};

const Spelling Table[] = {
    {Include, Joined, {"-I", "--include-path"}},
    {QuoteInclude, Joined, {"-iquote"}},
    {LibraryInclude, Joined, {"-isystem", "--system-include", "-idirafter"}},
    {ForcedInclude,
     Valued,
     {"--pre-include", "-include", "--include", "-imacros"}},
    {Define, Joined, {"-D", "--define-macro"}},
    {Undefine, Joined, {"-U", "--undefine-macro"}},
    {Standard, Valued, {"-std", "--std"}},
    {Language, Joined, {"-x", "--x"}},
    {Architecture, Valued, {"-arch", "--gpu-architecture"}},
    {OffloadArch, Valued, {"--offload-arch", "--cuda-gpu-arch"}},
    {NoOffloadArch, Valued, {"--no-offload-arch", "--no-cuda-gpu-arch"}},
    {Code, Valued, {"-code", "--gpu-code"}},
    {GenerateCode, Valued, {"-gencode", "--generate-code"}},
    {RelaxedConstexpr, Switch, {"--expt-relaxed-constexpr"}},
    {ExtendedLambda, Switch, {"--extended-lambda", "--expt-extended-lambda"}},
    {RelocatableDeviceCode, Valued, {"-rdc", "--relocatable-device-code"}},
    {RelocatableDeviceCode,
     Switch,
     {"-dc", "--device-c", "-fgpu-rdc", "-fno-gpu-rdc"}},
    {LinkTimeOptimize, Switch, {"-dlto", "--dlink-time-opt", "--lto"}},
    {WholeProgram, Switch, {"-ewp", "--extensible-whole-program"}},
    {StaticStubs,
     Valued,
     {"-static-global-template-stub", "--static-global-template-stub"}},
    {DeviceOptimize, Valued, {"-dopt", "--dopt"}},
    {DeviceDebug, Switch, {"-G", "--device-debug"}},
    {LineInfo, Switch, {"-lineinfo", "--generate-line-info"}},
    {DefaultStream, Valued, {"-default-stream", "--default-stream"}},
    {CodeGeneration, Valued, {"-ftz", "--ftz"}},
    {CodeGeneration, Valued, {"-fmad", "--fmad"}},
    {CodeGeneration, Valued, {"-prec-div", "--prec-div"}},
    {CodeGeneration, Valued, {"-prec-sqrt", "--prec-sqrt"}},
    {CodeGeneration, Valued, {"-maxrregcount", "--maxrregcount"}},
    {CodeGeneration, Switch, {"--use_fast_math"}},
    {CodeGeneration, Switch, {"--extra-device-vectorization"}},
    {CodeGeneration, Switch, {"--restrict"}},
    {HostOptimize, Valued, {"-O", "--optimize"}},
    {NoExceptions, Switch, {"-noeh", "--no-exceptions"}},
    {PreprocessorOptions, Joined, {"-Wp,", "-Xpreprocessor"}},
    {HostOptions, Valued, {"-Xcompiler", "--compiler-options"}},
    {PtxasOptions, Valued, {"-Xptxas", "--ptxas-options"}},
    {LinkerOptions, Valued, {"-Xlinker", "--linker-options"}},
    {OptionsFile, Valued, {"-optf", "--options-file"}},
    {DeviceOutput,
     Switch,
     {"-fatbin", "--cuda-device-only", "--offload-device-only"}},
    // The rows below list flags that are no synonyms; only Written tells which.
    {DeviceOutput, Switch, {"-ptx", "-cubin", "-optix-ir", "-ltoir"}},
    {Output,
     Valued,
     {"-o", "--output-file", "-MF", "-MT", "-MQ", "--dependency-output",
      "--dependency-target-name", "-odir", "--output-directory"}},
    {Output,
     Switch,
     {"-c", "--compile", "-dw", "--device-w", "-MD", "-MMD", "-MP",
      "--generate-dependencies-with-compile",
      "--generate-nonsystem-dependencies-with-compile"}},
    {Driver,
     Valued,
     {"-ccbin", "--compiler-bindir", "-Xnvlink", "--nvlink-options",
      "-Xarchive", "--archive-options", "-Xcudafe", "-Xfatbin", "-Xcicc",
      "--threads", "-cudart", "--cudart", "-compress-mode", "--compress-mode"}},
    {Driver,
     Switch,
     {"-forward-unknown-to-host-compiler", "-forward-unknown-to-host-linker",
      "-forward-unknown-opts", "-allow-unsupported-compiler",
      "-Wno-deprecated-gpu-targets"}},
    // Their values may look like flags.
    {Other, Valued, {"-include-pch", "-mllvm", "-Xassembler"}},
};

/// The host compiler's switches that change the language or its macros, as
/// they follow "-f" or "-fno-".
constexpr std::string_view HostFeatures[] = {"exceptions",
                                             "rtti",
                                             "openmp",
                                             "openacc",
                                             "pic",
                                             "PIC",
                                             "pie",
                                             "PIE",
                                             "fast-math",
                                             "finite-math-only",
                                             "math-errno",
                                             "inline",
                                             "signed-char",
                                             "unsigned-char",
                                             "short-wchar",
                                             "char8_t",
                                             "ms-extensions",
                                             "operator-names",
                                             "sized-deallocation",
                                             "aligned-new",
                                             "threadsafe-statics",
                                             "stack-protector",
                                             "stack-protector-strong",
                                             "stack-protector-all",
                                             "cf-protection",
                                             "sanitize"};

bool isHostDialect(std::string_view Word) {
  // They are handed on to compilers, and nvcc's through a shell.
  if (!std::ranges::all_of(Word, [](unsigned char Next) {
        return std::isalnum(Next) ||
               std::string_view("-+_=.,").find(Next) != std::string_view::npos;
      }))
    return false;
  if (!Word.starts_with("-f"))
    return Word == "-pthread" || Word.starts_with("-m");
  Word.remove_prefix(Word.starts_with("-fno-") ? 5 : 2);
  return std::ranges::count(HostFeatures, Word.substr(0, Word.find('='))) > 0;
}

/// The level in "-O3" or "-Ofast". GCC's bare "-O" is level 1, and nvcc's takes
/// the next word.
std::optional<std::string> levelIn(const std::string &Word,
                                   std::span<const std::string> Rest) {
  if (Word == "-O" && (Rest.empty() || !parseNumber(Rest.front())))
    return "1";
  std::string Level = Word.starts_with("-O") ? Word.substr(2) : "";
  if (parseNumber(Level) || Level == "s" || Level == "z" || Level == "g" ||
      Level == "fast")
    return Level;
  return std::nullopt;
}

std::string_view withoutDashes(std::string_view Word) {
  return Word.substr(std::min(Word.find_first_not_of('-'), Word.size()));
}

/// Takes one flag from the front of \p Words.
NvccFlag readFlag(std::span<const std::string> &Words) {
  auto Take = [&] { return std::exchange(Words, Words.subspan(1)).front(); };
  std::string Word = Take();
  if (std::optional<std::string> Level = levelIn(Word, Words))
    return {HostOptimize, "-O", *Level, {Word}};
  for (const auto &[Is, Form, Names] : Table)
    for (std::string_view Name : Names) {
      auto With = [&, Is = Is, First = Names[0]](std::string Value) {
        return NvccFlag{Is, std::string(First), std::move(Value), {Word}};
      };
      if (Form == Switch) {
        if (Word == Name || (Word.starts_with('-') &&
                             withoutDashes(Word) == withoutDashes(Name)))
          return With("");
      } else if (Word == Name) {
        if (Words.empty())
          throw Refusal("'" + Word + "' needs a value");
        // CMake writes "-Xclang -include -Xclang FILE".
        if (Words.size() > 1 && Words.front() == "-Xclang")
          Take();
        NvccFlag Flag = With(Take());
        Flag.Written.push_back(Flag.Value);
        return Flag;
      } else if (Word.starts_with(Name)) {
        bool HasEquals = Word[Name.size()] == '=';
        if (HasEquals || (Form == Joined && !Name.starts_with("--")))
          return With(Word.substr(Name.size() + HasEquals));
      }
    }
  return {.Is = isHostDialect(Word) ? HostDialect : Other, .Written = {Word}};
}

} // namespace

std::string NvccFlag::spelling() const {
  bool IsJoined = Is == Include || isMacro() || Is == HostOptimize;
  return Name + (IsJoined || Value.empty() ? "" : "=") + Value;
}

std::string NvccFlag::targetName() const {
  constexpr std::string_view Key = "arch=";
  size_t At = Value.find(Key);
  std::string Rest = Value.substr(At == Value.npos ? 0 : At + Key.size());
  std::vector<std::string> Names = split(Rest, ",[]\"'\\ ");
  return Names.empty() ? "" : Names.front();
}

ArchSet NvccFlag::namedArchs() const {
  ArchSet Named;
  for (const std::string &Word : split(Value, "=,[]\"'\\ "))
    if (std::optional<Arch> Target = Arch::parse(Word))
      Named.insert(*Target);
  return Named;
}

bool NvccFlag::choosesTargets() const {
  return std::set{Architecture, Code,          GenerateCode,
                  OffloadArch,  NoOffloadArch, DeviceOutput}
      .contains(Is);
}

bool NvccFlag::isNvccOnly() const {
  // Apple's compilers have an -arch too.
  if (Is == Architecture)
    return !namedArchs().empty() || Value == "native" ||
           Value.starts_with("all");
  if (Is == RelocatableDeviceCode)
    return !Written[0].starts_with("-f");
  // Intel's have -restrict and -ftz.
  if (Is == CodeGeneration)
    return Name == "--use_fast_math" || Name == "-maxrregcount";
  return std::set{Code,           GenerateCode, RelaxedConstexpr,
                  ExtendedLambda, LineInfo,     DefaultStream,
                  PtxasOptions,   OptionsFile,  Driver}
      .contains(Is);
}

std::vector<std::string> NvccFlag::items() const {
  if (isMacro())
    return splitMacroList(Value);
  return Is == HostOptions ? splitHostOptions(Value) : splitPathList(Value);
}

std::vector<NvccFlag> readNvccFlags(std::span<const std::string> Words) {
  std::vector<NvccFlag> Flags;
  while (!Words.empty())
    Flags.push_back(readFlag(Words));
  return Flags;
}

std::vector<NvccFlag> readNvccVariable(const char *Name) try {
  return readNvccFlags(splitNvccVariable(environment(Name)));
} catch (const Refusal &Cause) {
  throw Refusal(std::string(Name) + ": " + Cause.what());
}

void filterNvccVariables(bool (*Keep)(const NvccFlag &)) {
  for (const char *Name : {PrependVariable, AppendVariable}) {
    std::string Kept;
    for (const NvccFlag &Flag : readNvccVariable(Name))
      if (Keep(Flag))
        Kept += join(Flag.Written, " ") + " ";
    if (Kept.empty())
      unsetenv(Name);
    else
      setenv(Name, Kept.c_str(), /*replace=*/1);
  }
}

} // namespace cudalint
