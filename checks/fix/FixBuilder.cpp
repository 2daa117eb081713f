#include "checks/fix/FixBuilder.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint {

CharSourceRange writtenRange(const Pass &P, SourceRange Range) {
  CharSourceRange Written =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                               P.sources(), P.ast().getLangOpts());
  return P.isUserCode(Written.getBegin()) ? Written : CharSourceRange();
}

StringRef textOf(const Pass &P, CharSourceRange Range) {
  return Range.isValid()
             ? Lexer::getSourceText(Range, P.sources(), P.ast().getLangOpts())
             : "";
}

std::string operandText(const Pass &P, const Expr *E) {
  StringRef Text = textOf(P, E);
  E = E->IgnoreImplicit();
  bool IsTight = isa<DeclRefExpr, MemberExpr, ParenExpr, ArraySubscriptExpr,
                     IntegerLiteral, CXXBoolLiteralExpr>(E) ||
                 (isa<CallExpr>(E) && !isa<CXXOperatorCallExpr>(E));
  return IsTight || Text.empty() ? Text.str() : "(" + Text.str() + ")";
}

/// Whether \p From holds \p To. If so, \p Path gets the nodes that lead there.
static bool findPath(const SourceManager &Sources, const Stmt *From,
                     const Stmt *To, SmallVectorImpl<const Stmt *> &Path) {
  if (!From || !To)
    return false;
  // In a long block, the likeliest statement saves a walk over the others.
  const Stmt *Likely = nullptr;
  if (const auto *Block = dyn_cast<CompoundStmt>(From)) {
    auto After = llvm::partition_point(Block->body(), [&](const Stmt *Child) {
      return Sources.getFileLoc(Child->getBeginLoc()) <=
             Sources.getFileLoc(To->getBeginLoc());
    });
    Likely = After == Block->body_begin() ? nullptr : After[-1];
  }
  bool Holds = From == To || findPath(Sources, Likely, To, Path) ||
               llvm::any_of(From->children(), [&](const Stmt *Child) {
                 return Child != Likely && findPath(Sources, Child, To, Path);
               });
  if (Holds)
    Path.insert(Path.begin(), From);
  return Holds;
}

static bool isSubstatement(const Stmt *Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return Child == Do->getBody();
  if (const auto *Case = dyn_cast<SwitchCase>(Parent))
    return Child == Case->getSubStmt();
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Parent))
    return Child->getEndLoc() == Parent->getEndLoc();
  return isa<CompoundStmt, LabelStmt>(Parent);
}

static StringRef indentAt(const SourceManager &Sources, SourceLocation Loc) {
  return Lexer::getIndentationForLine(Sources.getFileLoc(Loc), Sources);
}

static std::string indentStep(const SourceManager &Sources, const Stmt *Body) {
  const Stmt *First = Body->children().empty() ? nullptr : *Body->child_begin();
  StringRef Inner = First ? indentAt(Sources, First->getBeginLoc()) : "";
  return Inner.consume_front(indentAt(Sources, Body->getEndLoc())) &&
                 !Inner.empty()
             ? Inner.str()
             : "  ";
}

std::optional<StatementSite> statementAround(const Pass &P, const Stmt *Body,
                                             const Stmt *Node) {
  SmallVector<const Stmt *> Path;
  if (!findPath(P.sources(), Body, Node, Path))
    return std::nullopt;
  const SourceManager &Sources = P.sources();
  size_t At = Path.size() - 1;
  while (At > 0 && !(isSubstatement(Path[At - 1], Path[At]) &&
                     P.macroAt(Path[At - 1]->getBeginLoc()).empty()))
    --At;
  CharSourceRange Range = writtenRange(P, Path[At]->getSourceRange());
  if (At == 0 || Range.isInvalid())
    return std::nullopt;
  if (Token Next; !textOf(P, Range).ends_with(";") &&
                  !Lexer::getRawToken(Range.getEnd(), Next, Sources,
                                      P.ast().getLangOpts(), true) &&
                  Next.is(tok::semi))
    Range.setEnd(Next.getEndLoc());
  return StatementSite{{Path.begin() + At, Path.end()},
                       Range,
                       Path[At - 1],
                       indentAt(Sources, Range.getBegin()).str(),
                       indentStep(Sources, Body)};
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
  Edit Change{pathOf(Sources, File),
              llvm::xxh3_64bits(Sources.getBufferData(File)), Offset,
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
  StringRef Rest = P.sources().getCharacterData(End);
  Rest = Rest.take_front(Rest.find_first_of("\r\n"));
  if (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"))
    End = End.getLocWithOffset(Rest.size());
  insert(End, layOut(After, Site.Indent, Site.Step));
}

void FixBuilder::include(StringRef Header) {
  if (!llvm::is_contained(Result.Includes, Header))
    Result.Includes.push_back(Header.str());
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
