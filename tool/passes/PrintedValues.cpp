#include "tool/passes/PrintedValues.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudalint {
namespace {

/// In a template, a call may be unresolved though it has only one candidate.
const FunctionDecl *calleeOf(const CallExpr &Call) {
  const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Call.getCallee());
  if (!Lookup)
    return isa<CXXOperatorCallExpr>(Call) ? nullptr : Call.getDirectCallee();
  return Lookup->getNumDecls() == 1
             ? dyn_cast<FunctionDecl>(*Lookup->decls_begin())
             : nullptr;
}

bool isOnlyPrinted(const ParmVarDecl &Parameter, const Stmt &Code) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Code))
    return Name->getDecl() != &Parameter;
  const auto *Call = dyn_cast<CallExpr>(&Code);
  if (const FunctionDecl *Callee = Call ? calleeOf(*Call) : nullptr;
      Callee && Callee->isVariadic())
    return llvm::all_of(llvm::enumerate(Call->arguments()), [&](auto Argument) {
      return (Argument.index() >= Callee->getNumParams() &&
              isa<DeclRefExpr>(Argument.value()->IgnoreParenImpCasts())) ||
             isOnlyPrinted(Parameter, *Argument.value());
    });
  return llvm::all_of(Code.children(), [&](const Stmt *Child) {
    return !Child || isOnlyPrinted(Parameter, *Child);
  });
}

bool printsArgument(const FunctionDecl &Callee, unsigned Index) {
  if (Index >= Callee.getNumParams())
    return Callee.isVariadic();
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = Callee.getBody(Definition);
  return Body && isOnlyPrinted(*Definition->getParamDecl(Index), *Body);
}

class Finder : public DynamicRecursiveASTVisitor {
public:
  explicit Finder(const SourceManager &Sources) : Sources(Sources) {}

  bool VisitCallExpr(CallExpr *Call) override {
    for (auto [Index, Argument] : llvm::enumerate(Call->arguments()))
      if (const auto *Number =
              dyn_cast<IntegerLiteral>(Argument->IgnoreParenImpCasts());
          Number && Number->getLocation().isMacroID())
        if (const FunctionDecl *Callee = calleeOf(*Call);
            Callee && printsArgument(*Callee, Index))
          Arguments.insert(Number);
    return true;
  }

  bool VisitIntegerLiteral(IntegerLiteral *Number) override {
    SourceLocation Loc = Number->getLocation();
    while (Sources.isMacroArgExpansion(Loc))
      Loc = Sources.getImmediateSpellingLoc(Loc);
    if (Loc.isMacroID())
      (Arguments.contains(Number) ? Printed : Used)
          .insert(Sources.getImmediateExpansionRange(Loc).getBegin());
    return true;
  }

  llvm::DenseSet<SourceLocation> Printed, Used;

private:
  const SourceManager &Sources;
  llvm::DenseSet<const IntegerLiteral *> Arguments;
};

} // namespace

PrintedValues::PrintedValues(Pass &P) {
  Finder Walk(P.sources());
  for (Decl *TopLevel : P.file().UserDecls)
    Walk.TraverseDecl(TopLevel);
  Printed = std::move(Walk.Printed);
  Used = std::move(Walk.Used);
}

} // namespace cudalint
