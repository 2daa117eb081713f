#include "checks/fix/Statement.h"

#include "checks/fix/Builds.h"
#include "checks/fix/Written.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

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

/// Pragmas that say nothing about the statement after them.
static bool isFreestanding(const Directive &Line) {
  return Line.Name == "pragma" &&
         llvm::any_of(Words(Line.Operands).take_front(2), [](const Word &Each) {
           return Each.isAny({"diagnostic", "warning", "message", "region",
                              "endregion", "barrier", "nv_diag_suppress"});
         });
}

/// Whether the word at \p Index begins a statement of \p Parent in each build,
/// with nothing attached.
static bool beginsStatement(const Pass &P, const Outline &File, size_t Index,
                            const Stmt *Parent) {
  const SourceManager &Sources = P.sources();
  auto EndOf = [&](const Stmt *Node) {
    return Sources.getFileOffset(
        Sources.getExpansionRange(Node->getEndLoc()).getEnd());
  };
  return llvm::all_of(File.predecessors(Index), [&](const Word *Before) {
    if (Before->Line)
      return isFreestanding(*Before->Line) &&
             beginsStatement(P, File, Before - File.All.data(), Parent);
    const auto *Block = dyn_cast<CompoundStmt>(Parent);
    if (Block && Before->isAny({";", "{", "}", ":"}))
      return true;
    // A macro that is a whole statement needs no semicolon.
    if (Block)
      return llvm::any_of(Block->body(), [&](const Stmt *Sibling) {
        return EndOf(Sibling) == Before->Offset;
      });
    if (Before->Text != ")")
      return Before->isAny({"else", "do", ":"});
    // It must close the parent's own head, and not a macro or a _Pragma.
    for (int Depth = 0; Before != File.All.data(); --Before) {
      Depth -= Before->nesting();
      if (Depth == 0)
        return Before[-1].isAny({"if", "constexpr", "for", "while"});
    }
    return false;
  });
}

std::optional<StatementSite> statementAround(Pass &P, const Stmt *Body,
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
  auto [Holder, Offset] = Sources.getDecomposedLoc(Range.getBegin());
  const Outline &File = buildsOf(P).outline(Holder);
  if (!beginsStatement(P, File, File.indexAt(Offset), Path[At - 1]))
    return std::nullopt;
  if (Token Next;
      !textOf(P, Range).ends_with(";") &&
      !Lexer::getRawToken(Range.getEnd(), Next, Sources, P.ast().getLangOpts(),
                          /*IgnoreWhiteSpace=*/true) &&
      Next.is(tok::semi))
    Range.setEnd(Next.getEndLoc());
  return StatementSite{{Path.begin() + At, Path.end()},
                       {Path.begin(), Path.begin() + At},
                       Range,
                       indentAt(Sources, Range.getBegin()).str(),
                       indentStep(Sources, Body)};
}

bool hasFixedEnd(Pass &P, const StatementSite &Site) {
  auto [Holder, End] = P.sources().getDecomposedLoc(Site.Range.getEnd());
  const Outline &File = buildsOf(P).outline(Holder);
  Words Own = buildsOf(P).wordsOf(Site.Range);
  if (Own.empty() || Own.front().In != Own.back().In)
    return false;
  Words Rest = Words(File.All).drop_front(File.indexAt(End));
  Words Code = Rest.drop_while(std::mem_fn(&Word::Line));
  if (Code.empty())
    return false;
  // What stands between it and its semicolon is a macro that is empty here.
  if (!Own.back().isAny({";", "}"}) && Code[0].isName() &&
      Site.statement()->getEndLoc().isFileID())
    return false;
  // The last statement of `({ ... })` is its value.
  if (Code[0].Text == "}" && Site.Ancestors.size() > 1 &&
      isa<StmtExpr>(Site.Ancestors.end()[-2]))
    return false;
  // Past a directive, another build may go on with the statement.
  return !Rest[0].Line ||
         ((Own.back().isAny({";", "}"}) || Code[0].Text != ";") &&
          Code[0].Text != "else");
}

} // namespace cudalint
