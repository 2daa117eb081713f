#include "analysis/host/VersionTests.h"

#include "analysis/NameGuesses.h"
#include "analysis/Syntax.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

static bool isWrittenUnderVersionTest(SourceLocation Loc,
                                      const SourceManager &Sources) {
  auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  // For each open `#if`, whether any of its conditions so far tests a version.
  llvm::SmallVector<bool> Open;
  for (StringRef Line :
       llvm::split(Sources.getBufferData(File).take_front(Offset), '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (Line.starts_with("if"))
      Open.push_back(!Line.starts_with("ifndef") &&
                     guess::namesCudaVersion(Line));
    else if (Line.starts_with("elif") && !Open.empty())
      Open.back() |= guess::namesCudaVersion(Line);
    else if (Line.starts_with("endif") && !Open.empty())
      Open.pop_back();
  }
  return llvm::is_contained(Open, true);
}

bool isUnderVersionTest(SourceLocation Loc, const Pass &P) {
  const SourceManager &Sources = P.sources();
  for (; Loc.isMacroID(); Loc = Sources.getImmediateMacroCallerLoc(Loc))
    if (isWrittenUnderVersionTest(Sources.getSpellingLoc(Loc), Sources))
      return true;
  return isWrittenUnderVersionTest(Loc, Sources);
}

/// Whether a node compares, returns or keeps what is in it.
static bool usesValue(const Stmt *Node) {
  const auto *Binary = dyn_cast<BinaryOperator>(Node);
  return isa<ReturnStmt, DeclStmt, SwitchStmt>(Node) ||
         (Binary && (Binary->isComparisonOp() || Binary->isAssignmentOp()));
}

VersionChoice::VersionChoice(const Pass &P) {
  llvm::DenseSet<const ValueDecl *> Answers;
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function->getBody(), [&](const Stmt *Node) {
      std::optional<CallSyntax> Call = callSyntax(Node);
      if (!Call ||
          !guess::asksForCudaVersion(spelledName(Call->Callee, P.ast())))
        return;
      if (Call->Arguments.empty())
        Answers.insert(Call->Function);
      for (const Expr *Argument : Call->Arguments)
        Answers.insert(namedDecl(Argument));
    });
  Answers.erase(nullptr);

  auto IsAnswer = [&](const Stmt *Node) {
    if (isa<IntegerLiteral>(Node))
      return guess::namesCudaVersion(P.macroAt(Node->getBeginLoc()));
    // Taking its address is how the answer gets there.
    const auto *Read = dyn_cast<ImplicitCastExpr>(Node);
    return Read &&
           (Read->getCastKind() == CK_LValueToRValue ||
            Read->getCastKind() == CK_FunctionToPointerDecay) &&
           Answers.contains(namedDecl(Read));
  };
  IsMade = llvm::any_of(P.userFunctions(), [&](const FunctionDecl *Function) {
    return anyNode(Function->getBody(), [&](const Stmt *Node) {
      return usesValue(Node) && anyNode(Node, IsAnswer);
    });
  });
}

} // namespace cudalint
