#include "tool/project/StatedFlags.h"

#include "analysis/NameGuesses.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"
#include "toolkit/NvccFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// "setup.py:12", with what is in doubt.
static std::string describeOrigin(const StatedFlag &Flag) {
  std::string Place = displayPath(Flag.Path);
  if (Flag.Line > 0)
    Place += ":" + std::to_string(Flag.Line);
  else if (Flag.Line < 0)
    Place = "PyTorch, for the extension in " + Place;
  return Place + std::array{"", " (a guess)", " (undecided)",
                            " (its value is unknown)"}[Flag.Doubt];
}

std::vector<std::string> spellFlags(const CompileFlags &Flags) {
  std::vector<std::string> Words = nvccSwitchesOf(Flags);
  if (!Flags.Standard.empty())
    Words.push_back("-std=" + Flags.Standard);
  append_range(Words, concat<const std::string>(Flags.Macros, Flags.HostFlags,
                                                Flags.CodeGeneration));
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    Words.push_back(std::array{"-iquote ", "-I", "-isystem "}[Dir.Search] +
                    displayPath(Dir.Path));
  for (const std::string &Header : Flags.ForcedIncludes)
    Words.push_back("-include " + displayPath(Header));
  for (const Arch &Target : Flags.Targets)
    Words.push_back("-arch=" + Target.name());
  return Words;
}

/// Whether it is safe to take a flag for absent where that is in doubt.
static bool isMinor(const NvccFlag &Flag) {
  if (Flag.Is == NvccFlag::Other)
    return Flag.Written[0][0] != Hole;
  return Flag.isPath() || Flag.choosesTargets() ||
         is_contained({NvccFlag::CodeGeneration, NvccFlag::LineInfo,
                       NvccFlag::HostOptimize, NvccFlag::PtxasOptions,
                       NvccFlag::LinkerOptions, NvccFlag::Output,
                       NvccFlag::Driver},
                      Flag.Is);
}

/// Returns whether the parser is to be given \p Flag.
static bool weigh(const NvccFlag &Flag, StatedFlag::Doubts Doubt, Unit &Build) {
  if (Doubt == StatedFlag::Sure)
    return true;
  if (Flag.choosesTargets())
    return false;
  if (Doubt == StatedFlag::Guess ||
      (Doubt == StatedFlag::Maybe && Flag.isPath()))
    return true;
  auto [Name, Value] = StringRef(Flag.Value).split('=');
  // A switch for CUDA is turned on as in any file whose flags are not known.
  if (Flag.isMacro() && !Name.contains(Hole) && !guess::isCudaSwitch(Name)) {
    Build.UndecidedMacros[Name.str()] =
        Value.contains(Hole) ? "-D" + Name.str() : Flag.spelling();
    Build.GuessedSwitches.insert(Name.str());
  }
  return false;
}

void applyCommand(const ReadCommand &Command, const Toolkit &Kit,
                  const FileSystem &Files, Unit &Build) {
  const std::string Compiler = Command.IsNvcc ? "nvcc" : "c++";
  auto Parse = [&](const std::vector<std::string> &Words) {
    return expectedToOptional(
        parseCommand(Words, Command.Directory, Kit, Files));
  };
  std::vector<std::string> Words{Compiler};
  std::set<std::string> Read;
  bool IsKnown = Command.IsWhole;
  for (const StatedFlag &Stated : Command.Flags) {
    bool IsUsed = true;
    auto Flags = expectedToOptional(
        attempt([&] { return readNvccFlags(Stated.Words); }));
    IsKnown &= Flags.has_value();
    for (const NvccFlag &Flag : Flags.value_or(std::vector<NvccFlag>())) {
      IsUsed &= weigh(Flag, Stated.Doubt, Build);
      IsKnown &= Stated.Doubt == StatedFlag::Sure || isMinor(Flag);
    }
    Read.insert(Stated.Path);
    size_t Before = Words.size();
    if (Flags && IsUsed)
      append_range(Words, Stated.Words);
    if (!Build.Origins)
      continue;
    std::vector<std::string> Alone{Compiler}, Spelt;
    append_range(Alone, ArrayRef(Words).drop_front(Before));
    if (std::optional<CompileFlags> Own = Parse(Alone))
      Spelt = spellFlags(*Own);
    for (const std::string &Word : Spelt)
      if (Command.IsNvcc || !Word.starts_with("--ex"))
        Build.Origins->try_emplace(Word, describeOrigin(Stated));
    if (std::string Shown = llvm::join(Stated.Words, " "); !IsUsed) {
      std::ranges::replace(Shown, Hole, '?');
      Build.Origins->try_emplace(Shown, describeOrigin(Stated));
    }
  }
  std::optional<CompileFlags> Flags = Parse(Words);
  if (!Flags)
    return;
  for (const StatedFlag &List : Command.ArchLists)
    for (const Arch &Target : archsMentionedIn(List.Words[0]))
      if (List.Doubt == StatedFlag::Sure) {
        Flags->Targets.insert(Target);
        if (Build.Origins)
          Build.Origins->try_emplace("-arch=" + Target.name(),
                                     describeOrigin(List));
      }
  Flags->Known = IsKnown;
  Flags->ResponseFiles.merge(Read);
  // Nothing says that the project is built with this toolkit.
  Flags->CommandArchs.clear();
  Build.Flags = std::move(*Flags);
  Build.HasReadFlags = true;
}

} // namespace cudalint
