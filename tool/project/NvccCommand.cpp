#include "tool/project/NvccCommand.h"

#include "support/Text.h"
#include "toolkit/NvccFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Response files that one command may read, nested or side by side.
constexpr unsigned MaxResponseFiles = 64;

struct CommandReader {
  StringRef Directory;
  CompileFlags &Flags;
  const FileSystem &Files;
  unsigned ResponseFiles = 0;
  bool SawNvccFlags = false;

  Error read(ArrayRef<std::string> Words, bool IsNvcc) {
    auto Read = attempt([&] { return readNvccFlags(Words); });
    if (!Read)
      return Read.takeError();
    for (const NvccFlag &Flag : *Read)
      if (Error Failed = apply(Flag, IsNvcc))
        return Failed;
    return Error::success();
  }

  Error readFile(StringRef Name, bool IsNvcc) {
    std::string Path = resolvePath(Name, Directory);
    if (++ResponseFiles > MaxResponseFiles)
      return failure("response file '" + displayPath(Path) +
                     "' includes itself, or the command reads more than " +
                     Twine(MaxResponseFiles) + " of them");
    Expected<std::string> Text = Files.textOf(Path);
    return Text ? read(splitCommandLine(*Text), IsNvcc) : Text.takeError();
  }

  /// Reads the flags that \p Flag holds or names, or else notes it.
  Error apply(const NvccFlag &Flag, bool IsNvcc) {
    if (Flag.Written[0].starts_with('@'))
      return readFile(Flag.Written[0].substr(1), IsNvcc);
    if (StringRef Value = Flag.Value;
        Flag.Is == NvccFlag::Define &&
        Value.consume_front((NvccFlagsMacro + "=").str())) {
      SawNvccFlags = true;
      Flags.RelocatableDeviceCode = false;
      return read(splitCommandLine(Value), /*IsNvcc=*/true);
    }
    std::vector<std::string> Items =
        IsNvcc ? splitNvccList(Flag.Value) : std::vector{Flag.Value};
    if (Flag.Is == NvccFlag::HostOptions)
      return read(splitCommandLine(join(Items, " ")), /*IsNvcc=*/false);
    noteFlag(Flag);
    for (const std::string &Item : Items) {
      if (Flag.Is != NvccFlag::OptionsFile)
        noteItem(Flag, Item);
      else if (Error Failed = readFile(Item, IsNvcc))
        return Failed;
    }
    return Error::success();
  }

  void noteFlag(const NvccFlag &Flag) {
    Flags.RelaxedConstexpr |= Flag.Is == NvccFlag::RelaxedConstexpr;
    Flags.ExtendedLambda |= Flag.Is == NvccFlag::ExtendedLambda;
    Flags.DeviceDebug |= Flag.Is == NvccFlag::DeviceDebug;
    switch (Flag.Is) {
    case NvccFlag::RelocatableDeviceCode:
      Flags.RelocatableDeviceCode = Flag.Value.empty() || Flag.Value == "true";
      return;
    case NvccFlag::DefaultStream:
      if (Flag.Value == "per-thread")
        Flags.Macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      return;
    case NvccFlag::HostDialect:
      return Flags.HostFlags.push_back(Flag.Written[0]);
    case NvccFlag::CodeGeneration:
    case NvccFlag::PtxasOptions:
      return Flags.CodeGeneration.push_back(Flag.spelling());
    case NvccFlag::GenerateCode:
      addTarget(Flag.targetName());
      [[fallthrough]];
    case NvccFlag::Architecture:
      // An exported command repeats the named architectures with -code.
      if (SawNvccFlags)
        return;
      [[fallthrough]];
    case NvccFlag::Code:
      for (const std::string &Name : cudalint::split(Flag.Value, "=,[]\"'\\ "))
        if (std::optional<Arch> Target = Arch::parse(Name))
          Flags.CommandArchs.insert(*Target);
      return;
    default:
      return;
    }
  }

  void noteItem(const NvccFlag &Flag, const std::string &Item) {
    switch (Flag.Is) {
    case NvccFlag::Include:
      return addInclude(Item, IncludeDir::Angled);
    case NvccFlag::QuoteInclude:
      return addInclude(Item, IncludeDir::Quoted);
    case NvccFlag::LibraryInclude:
      return addInclude(Item, IncludeDir::Library);
    case NvccFlag::Define:
    case NvccFlag::Undefine:
      return Flags.Macros.push_back(Flag.Name + Item);
    case NvccFlag::ForcedInclude: {
      std::string Beside = resolvePath(Item, Directory);
      return Flags.ForcedIncludes.push_back(Files.sizeOf(Beside) ? Beside
                                                                 : Item);
    }
    case NvccFlag::Standard:
      Flags.Standard = Item;
      return;
    case NvccFlag::Language:
      Flags.Lang = Item.starts_with("cu")    ? Language::Cuda
                   : Item.starts_with("c++") ? Language::Cxx
                                             : Language::C;
      return;
    case NvccFlag::Architecture:
      // nvcc builds compute_90 beside sm_90a.
      if (auto Target = addTarget(Item);
          Target && Item.starts_with("sm_") &&
          Target->Kind == Arch::Variant::Specific)
        Flags.Targets.insert({Target->Number});
      return;
    default:
      return;
    }
  }

  void addInclude(StringRef Path, IncludeDir::Kind Search) {
    Flags.IncludeDirs.push_back(
        {resolvePath(Path.trim('"'), Directory), Search});
  }

  /// "native" and "all" name no architecture.
  std::optional<Arch> addTarget(StringRef Name) {
    std::optional<Arch> Target = Arch::parse(Name.trim("\"'"));
    if (Target)
      Flags.Targets.insert(*Target);
    return Target;
  }
};

} // namespace

std::vector<std::string> splitCommandLine(StringRef Line) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

Error addNvccFlags(ArrayRef<std::string> Arguments, StringRef Directory,
                   CompileFlags &Flags, const FileSystem &Files) {
  return CommandReader{Directory, Flags, Files}.read(Arguments,
                                                     /*IsNvcc=*/true);
}

Expected<CompileFlags> parseCommand(ArrayRef<std::string> Command,
                                    StringRef Directory,
                                    const FileSystem &Files) {
  // The compiler may stand behind a launcher such as ccache.
  bool IsNvcc = any_of(
      Command.take_while([](StringRef Word) { return !Word.starts_with("-"); }),
      [](StringRef Word) {
        return sys::path::filename(Word).contains("nvcc");
      });
  CompileFlags Flags{.Known = true};
  CommandReader Reader{Directory, Flags, Files};
  if (Error Failed = Reader.read(Command, IsNvcc))
    return Failed;
  // Clang, as a CUDA compiler, has both at all times.
  if (!IsNvcc && !Reader.SawNvccFlags)
    Flags.RelaxedConstexpr = Flags.ExtendedLambda = true;
  return Flags;
}

std::vector<std::string> nvccSwitchesOf(const CompileFlags &Flags) {
  std::vector<std::string> Words;
  for (auto [Word, Set] :
       {std::pair("--expt-relaxed-constexpr", Flags.RelaxedConstexpr),
        {"--extended-lambda", Flags.ExtendedLambda},
        {"-rdc=true", Flags.RelocatableDeviceCode},
        {"-G", Flags.DeviceDebug}})
    if (Set)
      Words.emplace_back(Word);
  return Words;
}

} // namespace cudalint
