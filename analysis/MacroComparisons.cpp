#include "analysis/MacroComparisons.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {
namespace {

struct Collector : ConstDynamicRecursiveASTVisitor {
  Collector(const Pass &P, MacroComparisons &Found) : P(P), Found(Found) {}

  /// Where the user names the macro whose body has the token at \p Loc.
  /// Invalid if they have spelt the token themselves.
  SourceLocation macroBehind(SourceLocation Loc) const {
    if (P.isUserCode(Sources.getSpellingLoc(Loc)))
      return {};
    while (Loc.isMacroID() && !P.isUserCode(Sources.getSpellingLoc(Loc)))
      Loc = Sources.isMacroArgExpansion(Loc)
                ? Sources.getImmediateSpellingLoc(Loc)
                : Sources.getImmediateExpansionRange(Loc).getBegin();
    return Sources.getSpellingLoc(Loc);
  }

  /// A constant counts as what it is initialised with.
  static const Expr *lookThrough(const Expr *Value) {
    Value = Value->IgnoreParenCasts();
    const auto *Name = dyn_cast<DeclRefExpr>(Value);
    const auto *Constant = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Constant && Constant->getType().isConstQualified() &&
                   !isa<ParmVarDecl>(Constant) && Constant->getInit()
               ? Constant->getInit()->IgnoreParenCasts()
               : Value;
  }

  void add(const BinaryOperator &Test, const Expr *Left, const Expr *Right) {
    const auto *Number = dyn_cast<IntegerLiteral>(Right->IgnoreParenCasts());
    if (!Number || Number->getValue().getActiveBits() > 31)
      return;
    Left = lookThrough(Left);
    SourceLocation Spelt = Sources.getSpellingLoc(Number->getLocation());
    SourceLocation Macro = macroBehind(Left->getBeginLoc());
    if (!P.isUserCode(Spelt) || !P.isUserCode(Macro) ||
        Macro != macroBehind(Left->getEndLoc()))
      return;
    Found.push_back(
        {{.Macro = Lexer::getSourceText(CharSourceRange::getTokenRange(Macro),
                                        Sources, P.ast().getLangOpts()),
          .Value = static_cast<int64_t>(Number->getValue().getZExtValue()),
          .MacroLoc = Macro,
          .Loc = Spelt},
         Sources.getSpellingLoc(Test.getOperatorLoc())});
  }

  bool VisitBinaryOperator(const BinaryOperator *Test) override {
    if (Test->isComparisonOp()) {
      add(*Test, Test->getLHS(), Test->getRHS());
      add(*Test, Test->getRHS(), Test->getLHS());
    }
    return true;
  }

  const Pass &P;
  const SourceManager &Sources = P.sources();
  MacroComparisons &Found;
};

} // namespace

MacroComparisons::MacroComparisons(const Pass &P) {
  Collector Walk(P, *this);
  for (const Decl *TopLevel : P.file().UserDecls)
    Walk.TraverseDecl(TopLevel);
}

} // namespace cudalint
