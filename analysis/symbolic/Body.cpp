// Prepares a function or an initialiser for the engine.
#include "analysis/symbolic/Engine.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::symbolic {

/// In reverse post-order. Taking the successors last to first ranks a loop's
/// exit after its body.
static void rankBlocks(Body &Code) {
  unsigned Next = Code.Graph->getNumBlockIDs();
  Code.Rank.assign(Next, 0);
  llvm::DenseSet<const CFGBlock *> Visited;
  SmallVector<std::pair<const CFGBlock *, bool>> Stack;
  for (const CFGBlock *Block : llvm::reverse(*Code.Graph))
    Stack.emplace_back(Block, false);
  Stack.emplace_back(&Code.Graph->getEntry(), false);
  while (!Stack.empty()) {
    auto [Block, IsDone] = Stack.pop_back_val();
    if (IsDone) {
      Code.Rank[Block->getBlockID()] = --Next;
    } else if (Block && Visited.insert(Block).second) {
      Stack.emplace_back(Block, true);
      for (const CFGBlock *To : Block->succs())
        Stack.emplace_back(To, false);
    }
  }
}

static void findLoops(Body &Code) {
  Code.LoopEnd.assign(Code.Rank.size(), 0);
  for (const CFGBlock *Block : *Code.Graph)
    for (const CFGBlock *To : Block->succs())
      if (unsigned From = Code.Rank[Block->getBlockID()];
          To && Code.Rank[To->getBlockID()] <= From) {
        unsigned &End = Code.LoopEnd[Code.Rank[To->getBlockID()]];
        End = std::max(End, From);
      }
  // A loop that begins in another belongs to it, wherever jumps lead.
  for (unsigned Head = Code.LoopEnd.size(); Head-- > 0;)
    for (unsigned Inner = Head + 1; Inner <= Code.LoopEnd[Head];
         Inner = std::max(Inner, Code.LoopEnd[Inner]) + 1)
      Code.LoopEnd[Head] = std::max(Code.LoopEnd[Head], Code.LoopEnd[Inner]);
}

static void findStatements(Body &Code, const Stmt *Root) {
  llvm::DenseMap<const Stmt *, const CFGBlock *> Dispatchers;
  for (const CFGBlock *Block : Code.Graph->try_blocks())
    Dispatchers[Block->getTerminatorStmt()] = Block;
  llvm::DenseSet<const Stmt *> Results;
  auto Add = [&](const Stmt *Node) {
    if (const auto *E = dyn_cast_or_null<Expr>(Node); E && !Results.contains(E))
      Code.Statements.insert(
          (isa<FullExpr>(E) ? cast<FullExpr>(E)->getSubExpr() : E)
              ->IgnoreParens());
  };
  // Outer statements come first, so the innermost try block or loop wins.
  forEachNode(Root, [&](const Stmt *Node) {
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, SwitchStmt>(Node))
      forEachNode(Node, [&](const Stmt *Inner) {
        if (isa<BreakStmt>(Inner))
          Code.Broken[Inner] = Node;
      });
    if (const auto *Compound = dyn_cast<StmtExpr>(Node)) {
      Results.insert(Compound->getSubStmt()->body_back());
    } else if (isa<CompoundStmt, LabelStmt>(Node)) {
      llvm::for_each(Node->children(), Add);
    } else if (const auto *Case = dyn_cast<SwitchCase>(Node)) {
      Add(Case->getSubStmt());
    } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
      Add(If->getThen());
      Add(If->getElse());
    } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
      Add(For->getInc());
    } else if (const auto *Try = dyn_cast<CXXTryStmt>(Node)) {
      forEachNode(Try->getTryBlock(), [&](const Stmt *Inner) {
        Code.Handlers[Inner] = Dispatchers.lookup(Try);
      });
    }
  });
}

/// The offsets of the line at \p Offset, with its continuation lines.
static std::pair<size_t, size_t> logicalLine(StringRef Text, size_t Offset) {
  auto IsContinued = [&](size_t Newline) {
    return Text.take_front(Newline).rtrim('\r').ends_with("\\");
  };
  size_t Begin = Text.rfind('\n', Offset);
  while (Begin != StringRef::npos && IsContinued(Begin))
    Begin = Text.rfind('\n', Begin);
  size_t End = Text.find('\n', Offset);
  while (End != StringRef::npos && IsContinued(End))
    End = Text.find('\n', End + 1);
  return {Begin + 1, std::min(End, Text.size())};
}

static void findUnseenNames(Body &Code, const Stmt *Root, const Pass &P) {
  const SourceManager &Sources = P.sources();
  llvm::DenseSet<SourceLocation> Seen;
  forEachNode(Root, [&](const Stmt *Node) {
    if (isa<DeclRefExpr, MemberExpr>(Node))
      Seen.insert(Sources.getSpellingLoc(cast<Expr>(Node)->getExprLoc()));
    else if (isa<OverloadExpr, CXXDependentScopeMemberExpr>(Node))
      Seen.insert(Sources.getSpellingLoc(Node->getEndLoc()));
    else if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
      for (const Decl *Declared : Declaration->decls())
        Seen.insert(Sources.getSpellingLoc(Declared->getLocation()));
  });
  auto Scan = [&](FileID File, size_t Begin, size_t End) {
    StringRef Text = Sources.getBufferData(File);
    Lexer Raw(Sources.getLocForStartOfFile(File), P.ast().getLangOpts(),
              Text.begin(), Text.begin() + Begin, Text.end());
    Token Next;
    while (!Raw.LexFromRawLexer(Next) &&
           Sources.getFileOffset(Next.getLocation()) <= End)
      if (Next.is(tok::raw_identifier) && !Seen.contains(Next.getLocation()))
        Code.UnseenNames.insert(Next.getRawIdentifier());
  };

  if (Root->getSourceRange().isInvalid())
    return;
  CharSourceRange Written = Sources.getExpansionRange(Root->getSourceRange());
  auto [File, Begin] = Sources.getDecomposedLoc(Written.getBegin());
  auto [EndFile, End] = Sources.getDecomposedLoc(Written.getEnd());
  if (File != EndFile)
    return;
  Scan(File, Begin, End);
  for (SourceLocation Error : P.file().Errors) {
    auto [In, At] = Sources.getDecomposedExpansionLoc(Error);
    if (In != File || At < Begin || At > End)
      continue;
    Code.HasErrors = true;
    // The lost code may be in the definition of any macro on the way.
    for (; Error.isMacroID();
         Error = Sources.getImmediateExpansionRange(Error).getBegin()) {
      auto [Home, Offset] = Sources.getDecomposedSpellingLoc(Error);
      auto [First, Last] = logicalLine(Sources.getBufferData(Home), Offset);
      Scan(Home, First, Last);
    }
  }
}

const Body *Program::bodyOf(const Decl *Owner, const Expr *Init) {
  const Stmt *Root = Init ? Init : Owner->getBody();
  const CFG *Graph = P.cfg(Owner, Root);
  if (!Graph)
    return nullptr;
  Body &Code = Bodies[Root];
  if (!std::exchange(Code.Graph, Graph)) {
    for (const CFGBlock *Block : *Graph)
      Code.Size += 1 + Block->size();
    Size += Code.Size;
    rankBlocks(Code);
    findLoops(Code);
    findStatements(Code, Root);
    if (!Init)
      findUnseenNames(Code, Root, P);
  }
  return &Code;
}

} // namespace cudalint::symbolic
