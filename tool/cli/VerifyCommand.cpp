// `cudalint verify` finds the file's own flags, which takes the project model,
// and leaves the rest to cudalint-verify, which must do without LLVM.

#include "tool/cli/Sibling.h"
#include "tool/cli/Workspace.h"
#include "tool/project/Discovery.h"
#include "tool/project/Paths.h"

using namespace llvm;

namespace cudalint {

/// nvcc splits a value at each comma that is neither escaped nor quoted.
static std::string escapeCommas(StringRef Word) {
  std::string Escaped;
  bool Quoted = false;
  for (char Character : Word) {
    Quoted ^= Character == '"';
    if (Character == ',' && !Quoted)
      Escaped += '\\';
    Escaped += Character;
  }
  return Escaped;
}

/// The user's own flags, \p Extra, go where they win: after the macros and
/// before the folders.
static std::vector<std::string> nvccFlagsOf(const Unit &File,
                                            ArrayRef<std::string> Extra) {
  const CompileFlags &Flags = File.Flags;
  std::vector<std::string> Words = Flags.CodeGeneration;
  for (auto [Word, Set] :
       {std::pair("--expt-relaxed-constexpr",
                  Flags.RelaxedConstexpr || !Flags.Known),
        {"--extended-lambda", Flags.ExtendedLambda || !Flags.Known},
        {"-rdc=true", Flags.RelocatableDeviceCode},
        {"-G", Flags.DeviceDebug}})
    if (Set)
      Words.emplace_back(Word);
  // nvcc knows no GNU dialects, and no standards of C.
  if (size_t At = Flags.Standard.find("++"); At != std::string::npos)
    Words.push_back("-std=c" + Flags.Standard.substr(At));
  for (Arch Target : File.Archs.empty() ? Flags.Targets : File.Archs)
    Words.push_back("-arch=" + Target.name());
  for (const std::string &Flag : Flags.HostFlags)
    Words.push_back("-Xcompiler=" + Flag);
  for (const std::string &Macro : Flags.Macros)
    Words.push_back(escapeCommas(Macro));
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.push_back("--pre-include=\"" + Header + '"');
  append_range(Words, Extra);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    Words.push_back(
        (Dir.Search == IncludeDir::Library ? "-isystem=\"" : "-I\"") +
        Dir.Path + '"');
  return Words;
}

/// Reads what finding the flags needs into \p Given, and returns the words that
/// are cudalint-verify's.
static Expected<std::vector<std::string>>
readArguments(ArrayRef<std::string> Arguments, Options &Given) {
  std::vector<std::string> Passed;
  while (!Arguments.empty()) {
    StringRef Word = Arguments.consume_front();
    if (Word == "--") {
      Given.NvccFlags = Arguments.vec();
      break;
    }
    if (is_contained({"--against", "--program-arg", "--expect-output"}, Word) &&
        !Arguments.empty()) {
      append_values(Passed, Word.str(), Arguments.consume_front());
      continue;
    }
    if (Word.starts_with("-p") || Word.starts_with("--compile-commands") ||
        Word.starts_with("--cuda-path")) {
      std::vector<std::string> Option{Word.str()};
      if (is_contained({"-p", "--compile-commands", "--cuda-path"}, Word) &&
          !Arguments.empty())
        Option.push_back(Arguments.consume_front());
      Expected<Options> Parsed = parseOptions(Option);
      if (!Parsed)
        return Parsed.takeError();
      if (Parsed->CudaPath.empty()) {
        Given.Database = Parsed->Database;
      } else {
        Given.CudaPath = Parsed->CudaPath;
        append_range(Passed, Option);
      }
      continue;
    }
    if (!Word.starts_with("-") && kindOf(Word) != FileKind::Other)
      Given.Paths.push_back(Word.str());
    Passed.push_back(Word.str());
  }
  return Passed;
}

/// A program of several files is built with the flags of the first.
static Expected<std::vector<std::string>> findFlags(Options Given) {
  std::vector<std::string> Extra;
  if (Given.NvccFlags)
    Extra.swap(*Given.NvccFlags);
  Expected<Workspace> Opened = Workspace::open(Given);
  if (!Opened)
    return Opened.takeError();
  Expected<Unit> File = Opened->Sources.unitFor(resolvePath(Given.Paths[0]));
  if (!File)
    return File.takeError();
  return nvccFlagsOf(*File, Extra);
}

Expected<ExitStatus> verify(ArrayRef<std::string> Arguments) {
  Options Given;
  Expected<std::vector<std::string>> Words = readArguments(Arguments, Given);
  if (!Words)
    return Words.takeError();
  std::optional<std::vector<std::string>> Flags = Given.NvccFlags;
  if (!Given.Paths.empty())
    if (Error Failed = findFlags(Given).moveInto(Flags))
      return Failed;
  if (Flags) {
    Words->emplace_back("--");
    append_range(*Words, *Flags);
  }
  return becomeSibling("cudalint-verify", *Words);
}

} // namespace cudalint
