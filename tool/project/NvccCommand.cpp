#include "tool/project/NvccCommand.h"

#include "support/Text.h"
#include "tool/project/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Response files that one command may read, nested or side by side.
constexpr unsigned MaxResponseFiles = 64;

enum class Meaning {
  Include,
  QuoteInclude,
  LibraryInclude,
  Define,
  Undefine,
  ForcedInclude,
  Standard,
  Language,
  Arch,
  Code,
  GenerateCode,
  HostOptions,
  OptionsFile,
  Rdc,
  DefaultStream,
  CodeGeneration,
  Ignored,
};

struct ValueOption {
  StringLiteral Short, Long;
  Meaning Means;
  /// Whether the value may follow the short name directly: -Ipath.
  bool Joined = false;
};

constexpr ValueOption ValueOptions[] = {
    {"-I", "--include-path", Meaning::Include, true},
    {"-iquote", "", Meaning::QuoteInclude, true},
    {"-isystem", "--system-include", Meaning::LibraryInclude, true},
    {"-idirafter", "", Meaning::LibraryInclude, true},
    {"-D", "--define-macro", Meaning::Define, true},
    {"-U", "--undefine-macro", Meaning::Undefine, true},
    {"-include", "--pre-include", Meaning::ForcedInclude},
    {"-std", "--std", Meaning::Standard},
    {"-x", "--x", Meaning::Language},
    {"-arch", "--gpu-architecture", Meaning::Arch},
    {"--cuda-gpu-arch", "--offload-arch", Meaning::Arch},
    {"-code", "--gpu-code", Meaning::Code},
    {"-gencode", "--generate-code", Meaning::GenerateCode},
    {"-Xcompiler", "--compiler-options", Meaning::HostOptions},
    {"-optf", "--options-file", Meaning::OptionsFile},
    {"-rdc", "--relocatable-device-code", Meaning::Rdc},
    {"-default-stream", "--default-stream", Meaning::DefaultStream},
    {"-ftz", "--ftz", Meaning::CodeGeneration},
    {"-fmad", "--fmad", Meaning::CodeGeneration},
    {"-prec-div", "--prec-div", Meaning::CodeGeneration},
    {"-prec-sqrt", "--prec-sqrt", Meaning::CodeGeneration},
    {"-maxrregcount", "--maxrregcount", Meaning::CodeGeneration},
    {"-Xptxas", "--ptxas-options", Meaning::CodeGeneration},
    // Their values may look like options.
    {"-Xlinker", "--linker-options", Meaning::Ignored},
    {"-Xnvlink", "--nvlink-options", Meaning::Ignored},
    {"-Xarchive", "--archive-options", Meaning::Ignored},
    {"-Xcudafe", "-Xfatbin", Meaning::Ignored},
    {"-Xcicc", "-include-pch", Meaning::Ignored},
    {"-o", "--output-file", Meaning::Ignored},
};

struct Switch {
  StringLiteral Name;
  bool CompileFlags::*Sets;
};

constexpr Switch Switches[] = {
    {"expt-relaxed-constexpr", &CompileFlags::RelaxedConstexpr},
    {"extended-lambda", &CompileFlags::ExtendedLambda},
    {"expt-extended-lambda", &CompileFlags::ExtendedLambda},
    {"dc", &CompileFlags::RelocatableDeviceCode},
    {"device-c", &CompileFlags::RelocatableDeviceCode},
    {"fgpu-rdc", &CompileFlags::RelocatableDeviceCode},
    {"G", &CompileFlags::DeviceDebug},
    {"device-debug", &CompileFlags::DeviceDebug},
};

constexpr StringLiteral CodeGenerationSwitches[] = {
    "use_fast_math", "extra-device-vectorization", "restrict"};

constexpr StringLiteral HostSwitches[] = {
    "-fopenmp",  "-funsigned-char", "-fsigned-char", "-fms-extensions",
    "-mavx",     "-mavx2",          "-mfma",         "-mf16c",
    "-mavx512f", "-msse4.2"};

/// nvcc's lists are split at commas that are neither escaped nor quoted.
std::vector<std::string> splitList(StringRef List) {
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

class CommandReader {
public:
  CommandReader(StringRef Directory, CompileFlags &Flags)
      : Directory(Directory), Flags(Flags) {}

  Error read(ArrayRef<std::string> Arguments, bool IsNvcc) {
    while (!Arguments.empty())
      if (Error Failed = readOne(Arguments, IsNvcc))
        return Failed;
    return Error::success();
  }

  bool SawNvccFlags = false;

private:
  Error readOne(ArrayRef<std::string> &Arguments, bool IsNvcc) {
    StringRef Word = Arguments.consume_front();
    if (Word.consume_front("@"))
      return readFile(Word, IsNvcc);
    if (!Word.starts_with("-"))
      return Error::success();
    for (const Switch &Option : Switches)
      if (Word.ltrim('-') == Option.Name)
        Flags.*Option.Sets = true;
    if (is_contained(HostSwitches, Word))
      Flags.HostFlags.push_back(Word.str());
    if (is_contained(CodeGenerationSwitches, Word.ltrim('-')))
      Flags.CodeGeneration.push_back(("--" + Word.ltrim('-')).str());

    auto [Name, Value] = Word.split('=');
    for (const ValueOption &Option : ValueOptions) {
      if (Name == Option.Short || Name == Option.Long) {
        if (Name == Word && Arguments.empty())
          return failure("'" + Word + "' needs a value");
        if (Name == Word)
          Value = nextValue(Arguments);
        if (Option.Means == Meaning::CodeGeneration)
          Flags.CodeGeneration.push_back((Option.Short + "=" + Value).str());
        return apply(Option.Means, Value, IsNvcc);
      }
      if (Option.Joined && Word.starts_with(Option.Short))
        return apply(Option.Means, Word.drop_front(Option.Short.size()),
                     IsNvcc);
    }
    return Error::success();
  }

  /// CMake writes "-Xclang -include -Xclang FILE".
  static StringRef nextValue(ArrayRef<std::string> &Arguments) {
    if (Arguments.size() > 1 && Arguments.front() == "-Xclang")
      Arguments.consume_front();
    return Arguments.consume_front();
  }

  Error readFile(StringRef Name, bool IsNvcc) {
    std::string Path = resolvePath(Name, Directory);
    if (++ResponseFiles > MaxResponseFiles)
      return failure("response file '" + displayPath(Path) +
                     "' includes itself, or the command reads more than " +
                     Twine(MaxResponseFiles) + " of them");
    Expected<std::string> Text = readText(Path);
    return Text ? read(splitCommandLine(*Text), IsNvcc) : Text.takeError();
  }

  Error apply(Meaning Means, StringRef Value, bool IsNvcc) {
    if (Means == Meaning::Define &&
        Value.consume_front((NvccFlagsMacro + "=").str())) {
      SawNvccFlags = true;
      Flags.RelocatableDeviceCode = false;
      return read(splitCommandLine(Value), /*IsNvcc=*/true);
    }
    // An exported command repeats the named architectures with -code.
    if (Means == Meaning::Code ||
        (!SawNvccFlags &&
         (Means == Meaning::Arch || Means == Meaning::GenerateCode)))
      for (const std::string &Name : cudalint::split(Value, "=,[]\"'\\ "))
        if (std::optional<Arch> Target = Arch::parse(Name))
          Flags.CommandArchs.insert(*Target);
    if (Means == Meaning::GenerateCode) {
      addTarget(Value.split("arch=").second.split(',').first);
      return Error::success();
    }
    std::vector<std::string> Items =
        IsNvcc ? splitList(Value) : std::vector{Value.str()};
    if (Means == Meaning::HostOptions)
      return read(splitCommandLine(join(Items, " ")), /*IsNvcc=*/false);
    for (const std::string &Item : Items) {
      if (Means != Meaning::OptionsFile)
        applyItem(Means, Item);
      else if (Error Failed = readFile(Item, IsNvcc))
        return Failed;
    }
    return Error::success();
  }

  void applyItem(Meaning Means, const std::string &Item) {
    switch (Means) {
    case Meaning::Include:
      return addInclude(Item, IncludeDir::Angled);
    case Meaning::QuoteInclude:
      return addInclude(Item, IncludeDir::Quoted);
    case Meaning::LibraryInclude:
      return addInclude(Item, IncludeDir::Library);
    case Meaning::Define:
      return Flags.Macros.push_back("-D" + Item);
    case Meaning::Undefine:
      return Flags.Macros.push_back("-U" + Item);
    case Meaning::ForcedInclude: {
      std::string Beside = resolvePath(Item, Directory);
      return Flags.ForcedIncludes.push_back(sys::fs::exists(Beside) ? Beside
                                                                    : Item);
    }
    case Meaning::Standard:
      Flags.Standard = Item;
      return;
    case Meaning::Language:
      Flags.Lang = Item.starts_with("cu")    ? Language::Cuda
                   : Item.starts_with("c++") ? Language::Cxx
                                             : Language::C;
      return;
    case Meaning::Arch:
      // nvcc builds compute_90 beside sm_90a.
      if (auto Target = addTarget(Item);
          Target && Item.starts_with("sm_") &&
          Target->Kind == Arch::Variant::Specific)
        Flags.Targets.insert({Target->Number});
      return;
    case Meaning::Rdc:
      Flags.RelocatableDeviceCode = Item == "true";
      return;
    case Meaning::DefaultStream:
      if (Item == "per-thread")
        Flags.Macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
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

  StringRef Directory;
  CompileFlags &Flags;
  unsigned ResponseFiles = 0;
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
                   CompileFlags &Flags) {
  return CommandReader(Directory, Flags).read(Arguments, /*IsNvcc=*/true);
}

Expected<CompileFlags> parseCommand(ArrayRef<std::string> Command,
                                    StringRef Directory) {
  // The compiler may stand behind a launcher such as ccache.
  bool IsNvcc = any_of(
      Command.take_while([](StringRef Word) { return !Word.starts_with("-"); }),
      [](StringRef Word) {
        return sys::path::filename(Word).contains("nvcc");
      });
  CompileFlags Flags{.Known = true};
  CommandReader Reader(Directory, Flags);
  if (Error Failed = Reader.read(Command, IsNvcc))
    return Failed;
  // Clang, as a CUDA compiler, has both at all times.
  if (!IsNvcc && !Reader.SawNvccFlags)
    Flags.RelaxedConstexpr = Flags.ExtendedLambda = true;
  return Flags;
}

} // namespace cudalint
