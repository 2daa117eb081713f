#include "tool/project/BuildFiles.h"

#include "tool/project/Discovery.h"
#include "toolkit/NvccFlags.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// The most telling first.
constexpr StringLiteral BuildFileNames[] = {"setup.py",       "pyproject.toml",
                                            "CMakeLists.txt", "GNUmakefile",
                                            "makefile",       "Makefile"};

bool isBuildFile(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  if (!is_contained(BuildFileNames, Name) || !sys::fs::is_regular_file(Path))
    return false;
  if (Name != "pyproject.toml")
    return Name != "Makefile" ||
           !hasAnyOf(sys::path::parent_path(Path), {"CMakeFiles"});
  // Most have only the settings of Python's tools.
  std::string Text = readFile(Path.str()).value_or("");
  return StringRef(Text).contains("ext-modules") ||
         StringRef(Text).contains("tool.scikit-build");
}

const std::vector<std::string> &BuildFiles::filesIn(StringRef Folder) {
  auto [Entry, IsNew] = InFolder.try_emplace(Folder.str());
  for (StringRef Name : BuildFileNames)
    if (IsNew && isBuildFile((Folder + "/" + Name).str()))
      Entry->second.push_back((Folder + "/" + Name).str());
  return Entry->second;
}

/// The setup.py files near the top of \p Root. Bindings in a folder of their
/// own build sources that lie beside it.
const std::vector<std::string> &
BuildFiles::scriptsBelow(const std::string &Root) {
  auto [Entry, IsNew] = BelowRoot.try_emplace(Root);
  if (IsNew)
    Entry->second = listFiles(
        Root, [](StringRef Path) { return Path.ends_with("/setup.py"); },
        [&](StringRef Folder) {
          return Folder.substr(Root.size()).count('/') > 2 ||
                 isVendored(Folder, Root) || isBuildFolder(Folder);
        });
  return Entry->second;
}

/// Writes the generated headers out, and leads the commands to them.
static void placeHeaders(ReadBuild &Build, const Store &Cache) {
  std::erase_if(Build.Generated, [](const auto &Header) {
    return sys::fs::exists(Header.first);
  });
  std::string Top = Cache.unpack(Build.Generated);
  std::set<std::string> Folders;
  for (StringRef Path : make_first_range(Build.Generated))
    do
      Folders.insert((Path = sys::path::parent_path(Path)).str());
    while (isWithin(Path, BuildFolder) && Path != BuildFolder);
  for (ReadCommand &Command : Build.Commands) {
    std::vector<StatedFlag> Flags;
    std::set<std::string> Unnamed = Folders;
    for (StatedFlag &Flag : Command.Flags) {
      StringRef Folder = Flag.Words.back();
      if ((Folder.consume_front("-I") || Flag.Words[0] == "-isystem") &&
          any_of(Folders,
                 [&](StringRef Own) { return isWithin(Own, Folder); })) {
        Flags.emplace_back(Flag).Words = {"-isystem", Top + Folder.str()};
        Unnamed.erase(Folder.str());
      }
      if (!StringRef(Flag.Words.back()).contains(BuildFolder) ||
          Flag.Words[0].starts_with("-D"))
        Flags.push_back(std::move(Flag));
    }
    for (const std::string &Folder : Unnamed)
      Flags.push_back({{"-isystem", Top + Folder}, StatedFlag::Maybe});
    Command.Flags = std::move(Flags);
  }
}

const std::vector<ReadCommand> &BuildFiles::read(const std::string &BuildFile,
                                                 const Reader &Ask) {
  auto [Entry, IsNew] = Read.try_emplace(BuildFile);
  if (!IsNew)
    return Entry->second;
  Expected<ReadBuild> Build = Ask.build(BuildFile);
  if (!Build) {
    Problems[BuildFile] = toString(Build.takeError());
    return Entry->second;
  }
  placeHeaders(*Build, Ask.Answers);
  for (ReadCommand &Command : Build->Commands)
    for (StatedFlag &Flag :
         concat<StatedFlag>(Command.Flags, Command.ArchLists))
      if (Flag.Path.empty())
        Flag.Path = BuildFile;
  return Entry->second = std::move(Build->Commands);
}

static size_t sharedDepth(StringRef File, const ReadCommand &Command) {
  // In a sorted set, the nearest is a neighbour.
  auto Next = Command.Sources.lower_bound(File.str());
  size_t Most = 0;
  for (auto Each = Next == Command.Sources.begin() ? Next : std::prev(Next);
       Each != Command.Sources.end(); ++Each) {
    Most = std::max<size_t>(
        Most,
        std::count(File.begin(), std::ranges::mismatch(File, *Each).in1, '/'));
    if (Each == Next)
      break;
  }
  return Most;
}

/// The macros, folders and standard of \p Neighbour, as guesses. Its targets
/// would hide findings, and NDEBUG takes away the asserts that prevent one.
static std::vector<StatedFlag> borrowedFrom(const ReadCommand &Neighbour) {
  std::vector<StatedFlag> Flags;
  for (StatedFlag Flag : Neighbour.Flags) {
    StringRef Word = Flag.Words[0];
    if (Word == "-DNDEBUG" ||
        none_of(
            ArrayRef<StringRef>{"-D", "-U", "-I", "-isystem", "-std", "--std"},
            [&](StringRef Start) { return Word.starts_with(Start); }))
      continue;
    Flag.Doubt = std::max(Flag.Doubt, StatedFlag::Guess);
    Flags.push_back(std::move(Flag));
  }
  return Flags;
}

std::vector<ReadCommand> BuildFiles::commandsFor(const std::string &File,
                                                 bool IsCuda,
                                                 const Reader &Ask) {
  std::vector<std::string> Above;
  for (StringRef Folder = sys::path::parent_path(File);
       !Folder.empty() && isWithin(Folder, Ask.Root);
       Folder = sys::path::parent_path(Folder))
    Above.insert(Above.begin(), filesIn(Folder).begin(), filesIn(Folder).end());
  const std::string Real = resolvePath(File);
  auto Naming = [&](const std::string &BuildFile) {
    std::vector<ReadCommand> Found;
    for (const ReadCommand &Command : read(BuildFile, Ask))
      if (Command.Sources.contains(Real))
        Found.push_back({{},
                         Command.Directory,
                         Command.IsNvcc,
                         Command.IsWhole,
                         Command.Flags,
                         Command.ArchLists});
    return Found;
  };

  const ReadCommand *Nearest = nullptr;
  auto Rank = [&](const ReadCommand &Command) {
    return std::tuple(Command.IsNvcc == IsCuda, !Command.Sources.empty(),
                      sharedDepth(Real, Command), Command.Sources.size());
  };
  bool IsBelowCMake = false;
  for (const std::string &BuildFile : Above) {
    std::vector<ReadCommand> Found = Naming(BuildFile);
    bool IsCMake = BuildFile.ends_with("CMakeLists.txt");
    // The outer project has left this folder out, and would have added flags.
    if (IsCMake && std::exchange(IsBelowCMake, true))
      for (ReadCommand &Command : Found) {
        auto Borrowed =
            Nearest ? borrowedFrom(*Nearest) : std::vector<StatedFlag>();
        Command.IsWhole = false;
        Command.Flags.insert(Command.Flags.begin(), Borrowed.begin(),
                             Borrowed.end());
      }
    if (!Found.empty())
      return Found;
    for (const ReadCommand &Command : read(BuildFile, Ask))
      if (!Nearest || Rank(Command) > Rank(*Nearest))
        Nearest = &Command;
  }
  if (kindOf(File) == FileKind::CudaSource &&
      !(Nearest && Nearest->IsNvcc && !Nearest->Sources.empty()))
    for (const std::string &Script : scriptsBelow(Ask.Root))
      if (std::vector<ReadCommand> Found = Naming(Script); !Found.empty())
        return Found;
  if (!Nearest)
    return {};
  return {{.Directory = Nearest->Directory,
           .IsNvcc = IsCuda && Nearest->IsNvcc,
           .Flags = borrowedFrom(*Nearest)}};
}

} // namespace cudalint
