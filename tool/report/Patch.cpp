#include "tool/report/Patch.h"

#include "checks/fix/Includes.h"

#include "clang/Format/Format.h"

using namespace llvm;
namespace tooling = clang::tooling;

namespace cudalint {

bool conflict(const Fix &A, const Fix &B) {
  for (const Edit &One : A.Edits)
    for (const Edit &Other : B.Edits)
      if (One.Path == Other.Path && One.Offset <= Other.Offset + Other.Length &&
          Other.Offset <= One.Offset + One.Length)
        return true;
  return false;
}

/// A file may mix line endings, so new text gets those of its own line.
static std::string withLineEndings(const Edit &Change, StringRef Text) {
  size_t End = Text.find('\n', Change.Offset);
  if (End == StringRef::npos)
    End = Text.rfind('\n');
  if (!Text.take_front(End).ends_with("\r"))
    return Change.Text;
  std::string Converted;
  for (char Character : Change.Text) {
    if (Character == '\n' && !Converted.ends_with('\r'))
      Converted += '\r';
    Converted += Character;
  }
  return Converted;
}

namespace {

/// A file's text, and its places for includes.
struct Patchable {
  explicit Patchable(std::string Bytes) : Text(std::move(Bytes)) {}

  std::string Text;
  Outline Words{Text};
  IncludePlaces Places{Words};
};

} // namespace

static std::vector<Edit> editsFor(ArrayRef<Fix> Fixes, const Patchable &File) {
  std::vector<Edit> Edits;
  std::map<unsigned, std::set<std::string>> Headers;
  for (const Fix &Change : Fixes) {
    append_range(Edits, Change.Edits);
    unsigned Use = Change.Edits.front().Offset;
    for (const std::string &Header : Change.Includes)
      if (std::optional<unsigned> Place = File.Places.placeFor(Use);
          Place && !File.Places.has(Header, Use))
        Headers[*Place].insert(Header);
  }
  for (const auto &[Place, Names] : Headers) {
    Edit Added{Edits[0].Path, Edits[0].FileHash, Place};
    for (const std::string &Header : Names)
      Added.Text += "#include <" + Header + ">\n";
    auto Same = std::ranges::find(Edits, Place, &Edit::Offset);
    if (Same == Edits.end())
      Edits.push_back(std::move(Added));
    else
      Same->Text.insert(0, Added.Text);
  }
  for (Edit &Change : Edits)
    Change.Text = withLineEndings(Change, File.Text);
  sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Offset, A.Length) < std::tie(B.Offset, B.Length);
  });
  return Edits;
}

std::vector<Edit> editsFor(const Fix &Change, const FileSystem &Files) {
  // A report asks for a file's fixes in a row, and may have thousands.
  static thread_local std::pair<std::string, uint64_t> LastVersion;
  static thread_local std::optional<Patchable> Last;
  const Edit &First = Change.Edits.front();
  if (std::pair Version(First.Path, First.FileHash);
      std::exchange(LastVersion, Version) != Version)
    Last.emplace(Files.bytesOf(First.Path));
  return editsFor(Change, *Last);
}

static std::string formatted(const std::string &Path, std::string Text,
                             ArrayRef<tooling::Range> Touched) {
  auto Style = expectedToOptional(clang::format::getStyle(
      "file", Path, "none", Text, nullptr, /*AllowUnknownOptions=*/true,
      [](const SMDiagnostic &, void *) {}));
  if (!Style || Style->DisableFormat)
    return Text;
  Style->LineEnding = clang::format::FormatStyle::LE_DeriveLF;
  return expectedToOptional(
             tooling::applyAllReplacements(
                 Text, clang::format::reformat(*Style, Text, Touched, Path)))
      .value_or(Text);
}

std::string applyFixes(ArrayRef<Fix> Fixes, StringRef Text) {
  std::string Result;
  std::vector<tooling::Range> Touched;
  size_t Copied = 0;
  for (const Edit &Change : editsFor(Fixes, Patchable(Text.str()))) {
    Result += Text.slice(Copied, Change.Offset);
    Touched.emplace_back(Result.size(),
                         StringRef(Change.Text).rtrim("\r\n").size());
    Result += Change.Text;
    Copied = Change.Offset + Change.Length;
  }
  Result += Text.substr(Copied);
  return formatted(Fixes.front().Edits.front().Path, std::move(Result),
                   Touched);
}

} // namespace cudalint
