#include "toolkit/NvccFlags.h"

#include "support/Refusal.h"

#include <algorithm>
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
    {ForcedInclude, Valued, {"--pre-include", "-include"}},
    {Define, Joined, {"-D", "--define-macro"}},
    {Undefine, Joined, {"-U", "--undefine-macro"}},
    {Standard, Valued, {"-std", "--std"}},
    {Language, Valued, {"-x", "--x"}},
    {Architecture, Valued, {"-arch", "--gpu-architecture"}},
    {Architecture, Valued, {"--offload-arch", "--cuda-gpu-arch"}},
    {Code, Valued, {"-code", "--gpu-code"}},
    {GenerateCode, Valued, {"-gencode", "--generate-code"}},
    {RelaxedConstexpr, Switch, {"--expt-relaxed-constexpr"}},
    {ExtendedLambda, Switch, {"--extended-lambda", "--expt-extended-lambda"}},
    {RelocatableDeviceCode, Valued, {"-rdc", "--relocatable-device-code"}},
    {RelocatableDeviceCode, Switch, {"-dc", "--device-c", "-fgpu-rdc"}},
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
    {HostOptions, Valued, {"-Xcompiler", "--compiler-options"}},
    {PtxasOptions, Valued, {"-Xptxas", "--ptxas-options"}},
    {LinkerOptions, Valued, {"-Xlinker", "--linker-options"}},
    {OptionsFile, Valued, {"-optf", "--options-file"}},
    // The rows below list flags that are no synonyms; only Written tells which.
    {HostDialect,
     Switch,
     {"-fopenmp", "-funsigned-char", "-fsigned-char", "-fms-extensions",
      "-mavx", "-mavx2", "-mfma", "-mf16c", "-mavx512f", "-msse4.2"}},
    {Output,
     Valued,
     {"-o", "--output-file", "-MF", "-MT", "--dependency-output"}},
    {Output,
     Switch,
     {"-c", "--compile", "-ptx", "-cubin", "-fatbin", "-dlto", "-MD", "-MMD",
      "--generate-dependencies-with-compile"}},
    // Their values may look like flags.
    {Other,
     Valued,
     {"-Xnvlink", "--nvlink-options", "-Xarchive", "--archive-options",
      "-Xcudafe", "-Xfatbin", "-Xcicc", "-include-pch"}},
};

std::string_view withoutDashes(std::string_view Word) {
  return Word.substr(std::min(Word.find_first_not_of('-'), Word.size()));
}

/// Takes one flag from the front of \p Words.
NvccFlag readFlag(std::span<const std::string> &Words) {
  auto Take = [&] { return std::exchange(Words, Words.subspan(1)).front(); };
  std::string Word = Take();
  for (const auto &[Is, Form, Names] : Table)
    for (std::string_view Name : Names) {
      auto With = [&, Is = Is, First = Names[0]](std::string Value) {
        return NvccFlag{Is, std::string(First), std::move(Value), {Word}};
      };
      if (Form == Switch) {
        if (Word == Name || (Is != HostDialect && Word.starts_with('-') &&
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
  return {.Written = {Word}};
}

} // namespace

std::string NvccFlag::spelling() const {
  bool IsJoined = Is == Include || Is == Define || Is == Undefine;
  return Name + (IsJoined || Value.empty() ? "" : "=") + Value;
}

std::string NvccFlag::targetName() const {
  constexpr std::string_view Key = "arch=";
  size_t At = Value.find(Key);
  std::string Rest = Value.substr(At == Value.npos ? 0 : At + Key.size());
  return Rest.substr(0, Rest.find(','));
}

std::vector<NvccFlag> readNvccFlags(std::span<const std::string> Words) {
  std::vector<NvccFlag> Flags;
  while (!Words.empty())
    Flags.push_back(readFlag(Words));
  return Flags;
}

std::vector<std::string> splitNvccList(std::string_view List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    Quoted ^= List[I] == '"';
    if (List.substr(I).starts_with("\\,"))
      Items.back() += List[++I];
    else if (List[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List[I];
  }
  std::erase(Items, "");
  return Items;
}

std::string escapeCommas(std::string_view Item) {
  std::string Escaped;
  bool Quoted = false;
  for (char Character : Item) {
    Quoted ^= Character == '"';
    if (Character == ',' && !Quoted)
      Escaped += '\\';
    Escaped += Character;
  }
  return Escaped;
}

} // namespace cudalint
