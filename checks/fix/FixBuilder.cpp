#include "checks/fix/FixBuilder.h"

#include "checks/fix/Names.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint {
namespace {

/// Each file is hashed once, however many edits it gets.
struct FileHashes {
  explicit FileHashes(Pass &P) : Sources(P.sources()) {}

  uint64_t of(FileID File) const {
    auto [Hash, IsNew] = Known.try_emplace(File);
    if (IsNew)
      Hash->second = llvm::xxh3_64bits(Sources.getBufferData(File));
    return Hash->second;
  }

  const SourceManager &Sources;
  mutable llvm::DenseMap<FileID, uint64_t> Known;
};

} // namespace

/// Whether \p Loc, or an #include that leads there, is inside a declaration: a
/// namespace, `extern "C"`, a class or a function.
static bool isInDeclaration(const Pass &P, SourceLocation Loc) {
  const SourceManager &Sources = P.sources();
  auto IsBefore = [&](SourceLocation A, SourceLocation B) {
    return A.isValid() && B.isValid() &&
           Sources.isBeforeInTranslationUnit(Sources.getExpansionLoc(A),
                                             Sources.getExpansionLoc(B));
  };
  const std::vector<Decl *> &All = P.file().UserDecls;
  auto Next = llvm::partition_point(
      All, [&](const Decl *Each) { return IsBefore(Each->getEndLoc(), Loc); });
  return Next != All.end() && IsBefore((*Next)->getBeginLoc(), Loc);
}

std::string layOut(ArrayRef<std::string> Lines, StringRef Indent,
                   StringRef Step) {
  std::string Text;
  for (const std::string &Whole : Lines) {
    StringRef Line = Whole;
    bool IsDirective = Line.ltrim('\t').starts_with("#");
    if (&Whole != Lines.begin() || IsDirective)
      Text += "\n" + (IsDirective ? "" : Indent.str());
    while (Line.consume_front("\t"))
      Text += IsDirective ? "" : Step;
    Text += Line;
  }
  return Text;
}

void FixBuilder::replace(CharSourceRange Range, const llvm::Twine &Text) {
  if (Range.isInvalid() || Range.getBegin().isMacroID() ||
      !P.isUserCode(Range.getBegin())) {
    Impossible = true;
    return;
  }
  const SourceManager &Sources = P.sources();
  auto [File, Offset] = Sources.getDecomposedLoc(Range.getBegin());
  Edit Change{pathOf(Sources, File), P.analysis<FileHashes>().of(File), Offset,
              Sources.getFileOffset(Range.getEnd()) - Offset, Text.str()};
  // Edits that meet become one, so that their order is fixed.
  for (Edit &Earlier : Result.Edits)
    if (Earlier.Path == Change.Path &&
        Earlier.Offset + Earlier.Length == Offset) {
      Earlier.Length += Change.Length;
      Earlier.Text += Change.Text;
      return;
    }
  Result.Edits.push_back(std::move(Change));
}

void FixBuilder::surround(const StatementSite &Site,
                          std::vector<std::string> Before,
                          std::vector<std::string> After, bool Braced) {
  Before.emplace_back();
  After.insert(After.begin(), "");
  if (Braced) {
    for (std::string &Line : Before)
      Line.insert(0, "\t");
    for (std::string &Line : llvm::drop_begin(After))
      Line.insert(0, "\t");
    Before.insert(Before.begin(), "{");
    After.emplace_back("}");
  }
  insert(Site.Range.getBegin(), layOut(Before, Site.Indent, Site.Step));
  // A comment at the line's end stays with its statement.
  SourceLocation End = Site.Range.getEnd();
  auto [File, Offset] = P.sources().getDecomposedLoc(End);
  StringRef Rest = P.sources().getBufferData(File).substr(Offset);
  Rest = Rest.take_front(Rest.find_first_of("\r\n"));
  if (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"))
    End = End.getLocWithOffset(Rest.size());
  // Further code on the line must not look like part of a new `if`.
  size_t Blanks = 0;
  if (StringRef Code = Rest.ltrim(); After.back().starts_with("\t") &&
                                     !Code.empty() && !Code.starts_with("//")) {
    After.emplace_back();
    Blanks = Rest.size() - Code.size();
  }
  replace(CharSourceRange::getCharRange(End, End.getLocWithOffset(Blanks)),
          layOut(After, Site.Indent, Site.Step));
}

void FixBuilder::needs(std::initializer_list<StringRef> Names, StringRef Header,
                       SourceLocation Loc, const FunctionDecl *In) {
  const Builds &Others = buildsOf(P);
  for (StringRef Name : Names)
    Impossible |=
        In ? !FunctionNames::of(P, *In).resolves(Name, Loc, *In, nullptr)
           : !Others.definitionsOf(Name).empty();
  if (Header.empty() || llvm::is_contained(Result.Includes, Header))
    return;
  auto [File, Use] = P.sources().getDecomposedLoc(P.sources().getFileLoc(Loc));
  const IncludePlaces &Places = Others.includePlaces(File);
  std::optional<unsigned> Place = Places.placeFor(Use);
  SourceLocation At = P.sources().getComposedLoc(File, Place.value_or(0));
  if (Places.has(Header, Use) ||
      (Place && !isInDeclaration(P, At) && !Others.mayDisturb(Header, At)))
    Result.Includes.push_back(Header.str());
  else
    Impossible = true;
}

bool FixBuilder::offer(Finding &Fault) {
  if (Impossible)
    return false;
  std::erase_if(Result.Edits, [](const Edit &Change) {
    return Change.Length == 0 && Change.Text.empty();
  });
  Fault.Fixes.push_back(std::move(Result));
  return true;
}

} // namespace cudalint
