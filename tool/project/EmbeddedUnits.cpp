// Makes the unit for a source that another file compiles as it runs.

#include "support/Text.h"
#include "tool/project/Discovery.h"
#include "tool/project/Project.h"
#include "tool/project/StatedFlags.h"
#include "tool/project/Templates.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

/// They say what is absent from a text, which a hole may hold.
constexpr StringLiteral ChecksOfWholeText[] = {
    "cuda-device-empty-kernel", "cuda-device-link", "cuda-device-arch-abi"};

/// A program that names a file by a relative path is run from its own folder,
/// or from one above.
static Error readNamedFile(EmbeddedSource &Found, const Unit &Outer,
                           const FileSystem &Files) {
  std::string Name = textOf(Found.Pieces);
  StringRef Folder = sys::path::parent_path(Outer.Path);
  while (Folder.size() > Outer.Root.size() &&
         !Files.sizeOf(resolvePath(Name, Folder)))
    Folder = sys::path::parent_path(Folder);
  std::string Path = resolvePath(Name, Folder), Text;
  if (Error Failed = Files.textOf(Path).moveInto(Text))
    return Failed;
  Found.Pieces = {{Text, Path, *Files.sizeOf(Path) - Text.size(), Text.size()}};
  return Error::success();
}

/// A macro whose value is not known becomes a hole in the text.
static void moveUnknownMacros(EmbeddedSource &Found) {
  std::erase_if(Found.Flags, [&](const StatedFlag &Flag) {
    std::string Whole = llvm::join(Flag.Words, "");
    auto [Name, Value] = StringRef(Whole).split('=');
    if (!Name.consume_front("-D") || Name.contains(Hole) ||
        !Value.contains(Hole) ||
        !StringRef(textOf(Found.Pieces)).contains(Name))
      return false;
    splice(Found.Pieces, 0, 0, ("#define " + Name + " " + Value + "\n").str());
    return true;
  });
}

/// Leads the #include lines of \p Pieces to the buffers that \p Paths names.
static void redirectIncludes(TextPieces &Pieces,
                             const std::map<std::string, std::string> &Paths) {
  std::string Text = textOf(Pieces);
  SourceScan Scan = scanSource(Text);
  for (const SourceScan::Include &Include : reverse(Scan.Includes))
    if (size_t At = Text.find(Include.Name, Include.Offset);
        Paths.contains(Include.Name) && At != std::string::npos)
      splice(Pieces, At - 1, Include.Name.size() + 2,
             '"' + sys::path::filename(Paths.at(Include.Name)).str() + '"');
}

Expected<EmbeddedUnit> Project::unitFor(EmbeddedSource Found,
                                        const Unit &Outer) {
  if (Error Failed = Found.NamesFile ? readNamedFile(Found, Outer, *Texts)
                                     : Error::success())
    return Failed;
  moveUnknownMacros(Found);
  std::string Identity = std::to_string(Found.ForNvrtc);
  for (const TextPiece &Piece : Found.Pieces)
    Identity += encode(Piece.Text, Piece.Path, Piece.Offset);
  for (const auto &[Name, Pieces] : Found.Headers)
    Identity += Name + textOf(Pieces);
  // Nothing that is remembered of a path can be stale.
  std::string Stem = Outer.Path + "." + utohexstr(xxh3_64bits(Identity));
  std::map<std::string, std::string> Paths;
  for (auto [Index, Header] : enumerate(Found.Headers))
    Paths[Header.first] = Stem + "." + std::to_string(Index) + ".h";

  EmbeddedUnit Made{{.Path = Stem + ".cu", .Root = Outer.Root}};
  size_t Holes = 0;
  auto AddBuffer = [&](const std::string &Path, TextPieces Pieces) {
    Holes += fillHoles(Pieces);
    redirectIncludes(Pieces, Paths);
    auto Buffer = std::make_shared<Source>(
        Path, std::move(Pieces), [&](const std::string &File) {
          return expectedToOptional(Texts->open(File))
              .value_or(std::make_shared<Source>(File, ""));
        });
    Texts->Buffers[Path] = Made.Buffers.emplace_back(Buffer);
    return Buffer;
  };
  Unit &Build = Made.Build;
  std::shared_ptr<Source> Main = AddBuffer(Build.Path, Found.Pieces);
  for (auto &[Name, Pieces] : Found.Headers)
    AddBuffer(Paths[Name], std::move(Pieces));
  size_t Start = 0;
  for (const TextPiece &Piece : Main->pieces().take_while(
           [&](const TextPiece &Each) { return Each.Length == 0; }))
    Start += Piece.Text.size();
  Made.Place = Main->originOf(Start).locate();

  Expected<const Config *> Settings = configFor(Outer.OpenedAs);
  if (!Settings)
    return Settings.takeError();
  std::optional<bool> Configured =
      (*Settings)->settingsFor(Outer.OpenedAs).ForNvrtc;
  bool IsGuess = !Found.Guess.empty() && !Configured;
  bool ForNvrtc =
      Found.Guess.empty() ? Found.ForNvrtc : Configured.value_or(true);
  Main->CompiledBy = ForNvrtc ? Dialect::nvrtc() : Dialect::nvcc();
  if (Options.KeepsOrigins)
    Build.Origins.emplace();
  applyCommand({.Directory = sys::path::parent_path(Outer.Path).str(),
                .IsNvcc = true,
                .IsWhole = true,
                .Flags = Found.Flags},
               Options.Kit, *Texts, Build);
  // Those of C++ are for its own compiler.
  bool TakesFlags = kindOf(Outer.Path) == FileKind::Python;
  if (Error Failed = addSettings(Build, Outer.OpenedAs, TakesFlags))
    return Failed;
  addContents(Build, /*HasCommand=*/false);
  // Should it want the standard library, it is nvcc's after all.
  Build.MayBeCuda = IsGuess;
  std::erase_if(Build.Checks, [&](StringRef Name) {
    // The guess for a hole may be a size, or stand for a barrier.
    return (Holes && is_contained(ChecksOfWholeText, Name)) ||
           (Holes && findCheck(Name)->StudiesKernels) ||
           (ForNvrtc && Name.starts_with("cuda-jit-"));
  });

  std::string Name = "the source at " + describePlace(Made.Place);
  if (Holes)
    Made.Reasons.push_back(
        {Name + " is a template with " + counted(Holes, "part", "parts") +
             " that only a run can tell, and was checked with guesses for "
             "them; make them constants or macros",
         ReasonKind::Template});
  if (IsGuess)
    Made.Reasons.push_back({Name + " is taken to be compiled by NVRTC, as " +
                                Found.Guess +
                                "; state its 'dialect' in .cudalint.yaml",
                            ReasonKind::GaveUp});
  return Made;
}

} // namespace cudalint
