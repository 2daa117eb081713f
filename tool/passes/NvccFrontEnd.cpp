#include "tool/passes/NvccFrontEnd.h"

#include "support/Process.h"
#include "support/Text.h"
#include "toolkit/NvccFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

constexpr std::chrono::seconds TimeLimit(300);

/// Whether \p Word comes unchanged through nvcc's lists and its shell.
static bool isPlain(StringRef Word) {
  return all_of(Word, [](char Next) {
    return isAlnum(Next) || !llvm::isASCII(Next) ||
           StringRef("-_=+./@ ").contains(Next);
  });
}

/// Macros that are not plain go through \p Header.
static std::vector<std::string> flagsFor(const Unit &File,
                                         std::string &Header) {
  const CompileFlags &Flags = File.Flags;
  std::string Standard = File.standard();
  std::vector<std::string> Words{
      "-w",         "-x",
      "cu",         "-allow-unsupported-compiler",
      "-Xcicc=-O0", "-std=c++" + Standard.substr(Standard.size() - 2)};
  for (auto [Word, Set] :
       {std::pair("--expt-relaxed-constexpr",
                  Flags.RelaxedConstexpr || !Flags.Known),
        {"--extended-lambda", Flags.ExtendedLambda || !Flags.Known},
        {"-rdc=true", Flags.RelocatableDeviceCode}})
    if (Set)
      Words.emplace_back(Word);
  for (StringRef Macro : Flags.Macros) {
    auto [Name, Value] = Macro.drop_front(2).split('=');
    if (isPlain(Macro) && !Macro.contains(' '))
      Words.push_back(Macro.str());
    else
      Header += ("#define " + Name + " " + Value + "\n").str();
  }
  for (const std::string &Flag : Flags.HostFlags)
    if (!StringRef(Flag).contains(','))
      Words.push_back("-Xcompiler=" + Flag);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    append_values(Words,
                  Dir.IsLast || Dir.Search == IncludeDir::Library ? "-isystem"
                                                                  : "-I",
                  Dir.Path);
  for (const std::string &Forced : Flags.ForcedIncludes)
    Header += "#include \"" + Forced + "\"\n";
  return Words;
}

NvccVerdict askNvcc(const LintContext &Run, const Unit &File, PassTarget Target,
                    Arch AnyArch) try {
  const Toolkit &Kit = Run.Machine.Kit;
  if (Kit.Nvcc.empty() || Run.Files.buffer(File.Path) ||
      any_of(File.Includes, [&](auto &Path) { return Run.Files.buffer(Path); }))
    return {};
  TemporaryFolder Scratch;
  std::string Header;
  std::vector<std::string> Words = flagsFor(File, Header);
  saveBytes(Scratch / "flags.h", Header);
  std::string Virtual = Target.value_or(AnyArch).name();
  append_values(Words, "-arch=" + Virtual.replace(0, 2, "compute"),
                Target ? "-ptx" : "-cuda", "-include", Scratch / "flags.h",
                "-o", Scratch / "out", File.OpenedAs);
  if (!all_of(Words, isPlain))
    return {};
  Words.insert(Words.begin(), Kit.Nvcc);
  ProcessResult Done = run({Words,
                            TimeLimit,
                            Scratch.path(),
                            {std::string(PrependVariable) + "=",
                             std::string(AppendVariable) + "=", "LC_ALL=C"}});
  return {Done.succeeded(), Done.Errors};
} catch (const Refusal &) {
  return {};
}

} // namespace cudalint
