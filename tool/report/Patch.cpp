#include "tool/report/Patch.h"

#include "clang/Format/Format.h"
#include "clang/Tooling/Inclusions/HeaderIncludes.h"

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

static std::string withLineEndings(StringRef Inserted, StringRef Text) {
  if (!Text.take_front(Text.find('\n')).ends_with("\r"))
    return Inserted.str();
  std::string Converted;
  for (char Character : Inserted) {
    if (Character == '\n' && !Converted.ends_with('\r'))
      Converted += '\r';
    Converted += Character;
  }
  return Converted;
}

static void addIncludes(const std::set<std::string> &Headers, StringRef Text,
                        std::vector<Edit> &Edits) {
  Edit Model = Edits.front();
  unsigned Start = Text.consume_front(ByteOrderMark) ? ByteOrderMark.size() : 0;
  tooling::HeaderIncludes Existing(Model.Path, Text,
                                   clang::format::getLLVMStyle().IncludeStyle);
  auto Insertion = [&](StringRef Header) {
    return Existing.insert(Header, /*IsAngled=*/true,
                           tooling::IncludeDirective::Include);
  };
  for (StringRef Header : Headers) {
    std::optional<tooling::Replacement> Added = Insertion(Header);
    // <cstdio> serves as well as <stdio.h>.
    if (!Added || !Insertion(("c" + Header.drop_back(2)).str()))
      continue;
    Model.Offset = Start + Added->getOffset();
    Model.Length = 0;
    Model.Text = Added->getReplacementText();
    auto Same = find_if(
        Edits, [&](Edit &Other) { return Other.Offset == Model.Offset; });
    if (Same == Edits.end())
      Edits.push_back(Model);
    else
      Same->Text.insert(0, Model.Text);
  }
}

static std::vector<Edit> editsFor(ArrayRef<Fix> Fixes, StringRef Text) {
  std::vector<Edit> Edits;
  std::set<std::string> Headers;
  for (const Fix &Change : Fixes) {
    append_range(Edits, Change.Edits);
    Headers.insert(Change.Includes.begin(), Change.Includes.end());
  }
  addIncludes(Headers, Text, Edits);
  for (Edit &Change : Edits)
    Change.Text = withLineEndings(Change.Text, Text);
  sort(Edits, [](const Edit &A, const Edit &B) {
    return std::tie(A.Offset, A.Length) < std::tie(B.Offset, B.Length);
  });
  return Edits;
}

std::vector<Edit> editsFor(const Fix &Change, const FileSystem &Files) {
  return editsFor(Change, Files.bytesOf(Change.Edits.front().Path));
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
  for (const Edit &Change : editsFor(Fixes, Text)) {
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
