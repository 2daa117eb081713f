#include "tool/passes/coverage/ArchNumbers.h"

#include "analysis/Syntax.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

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

} // namespace

ArchNumbers::Uses *ArchNumbers::usesOf(const IntegerLiteral &Number) {
  const SourceManager &Sources = P.sources();
  const llvm::APInt Value = Number.getValue();
  // Finding a macro's name is slow, and no architecture has another number.
  if (!Number.getLocation().isMacroID() || Value.ult(100) || Value.urem(10))
    return nullptr;
  SourceLocation Loc = Number.getLocation();
  while (Sources.isMacroArgExpansion(Loc))
    Loc = Sources.getImmediateSpellingLoc(Loc);
  if (!Loc.isMacroID() ||
      Lexer::getImmediateMacroName(Loc, Sources, P.ast().getLangOpts()) !=
          "__CUDA_ARCH__")
    return nullptr;
  if (P.isUserCode(Loc))
    return &InUserCode[Sources.getImmediateExpansionRange(Loc).getBegin()];
  auto [File, Offset] = Sources.getDecomposedExpansionLoc(Loc);
  return &InLibraries[{pathOf(Sources, File), Offset}];
}

/// The numbers in \p Test that no test within it has.
static void collectNumbers(const Stmt &Test,
                           SmallVectorImpl<const IntegerLiteral *> &Found) {
  for (const Stmt *Part : Test.children())
    if (const auto *Number = dyn_cast_or_null<IntegerLiteral>(Part))
      Found.push_back(Number);
    else if (const auto *Value = dyn_cast_or_null<Expr>(Part);
             isa_and_nonnull<ParenExpr, CastExpr, BinaryOperator, UnaryOperator,
                             CallExpr>(Value) &&
             !Value->getType()->isBooleanType())
      collectNumbers(*Value, Found);
}

/// Clang evaluates the test with each target's number written into the tree.
void ArchNumbers::noteTest(const Expr &Test) {
  SmallVector<const IntegerLiteral *> Numbers;
  collectNumbers(Test, Numbers);
  llvm::erase_if(Numbers, [&](auto *Number) { return !usesOf(*Number); });
  if (Numbers.empty())
    return;
  // A template's instances tell. Not all of those of the user's are visited.
  if (Test.isValueDependent()) {
    if (!P.isUserCode(Test.getExprLoc()))
      Explained.insert_range(Numbers);
    return;
  }
  const llvm::APInt Own = Numbers[0]->getValue();
  auto OutcomeWith = [&](uint64_t Value) -> std::optional<bool> {
    for (const IntegerLiteral *Number : Numbers)
      const_cast<IntegerLiteral *>(Number)->setValue(
          P.ast(), {Own.getBitWidth(), Value});
    Expr::EvalResult Result;
    if (!Test.EvaluateAsInt(Result, P.ast()))
      return std::nullopt;
    return Result.Val.getInt().getBoolValue();
  };
  std::map<int, std::optional<bool>> Outcomes;
  for (Arch Target : P.settings().Kit.archs())
    Outcomes[Target.macroValue()] = OutcomeWith(Target.macroValue());
  std::optional<bool> OwnOutcome = OutcomeWith(Own.getZExtValue());
  if (!OwnOutcome)
    return;
  Explained.insert_range(Numbers);
  for (const IntegerLiteral *Number : Numbers) {
    Uses &Used = *usesOf(*Number);
    Used.IsSeen = true;
    for (auto [Value, Outcome] : Outcomes)
      if (Outcome != OwnOutcome)
        Used.Apart.insert(Value);
  }
}

void ArchNumbers::visit(const Stmt &Node) {
  if (const auto *Number = dyn_cast<IntegerLiteral>(&Node))
    if (Uses *Used = Explained.erase(Number) ? nullptr : usesOf(*Number))
      Used->HasOthers = true;
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  if ((Binary && Binary->isComparisonOp()) ||
      (Call && Call->getType()->isBooleanType()))
    noteTest(cast<Expr>(Node));
  if (!Call)
    return;
  for (auto [Index, Argument] : llvm::enumerate(Call->arguments()))
    if (const auto *Number =
            dyn_cast<IntegerLiteral>(Argument->IgnoreParenImpCasts()))
      if (Uses *Used = usesOf(*Number);
          Used && calleeOf(*Call) && printsArgument(*calleeOf(*Call), Index)) {
        Used->IsSeen = true;
        Explained.insert(Number);
      }
}

void ArchNumbers::visit(const StaticAssertDecl &Assertion) {
  const auto *Message = dyn_cast_or_null<StringLiteral>(Assertion.getMessage());
  if (!Message)
    return;
  // Where one macro has the condition too, that may paste the number.
  SourceRange Text =
      P.sources().getExpansionRange(Message->getSourceRange()).getAsRange();
  if (P.sources().getExpansionLoc(Assertion.getAssertExpr()->getEndLoc()) <
      Text.getBegin())
    Messages.push_back(Text);
}

bool ArchNumbers::tellsApart(const ArchRegion &Region, Arch Target) const {
  auto IsApartIn = [&](const auto &All, const auto &Key) {
    auto Found = All.find(Key);
    return Found == All.end() || !Found->second.IsSeen ||
           Found->second.HasOthers ||
           Found->second.Apart.contains(Target.macroValue()) ||
           !P.settings().Kit.archs().contains(Target);
  };
  if (!Region.InUserCode)
    return IsApartIn(InLibraries, std::pair(Region.File, Region.Begin));
  SourceLocation Written = P.sources().getExpansionLoc(Region.start());
  return IsApartIn(InUserCode, Region.start()) &&
         llvm::none_of(Messages, [&](SourceRange Text) {
           return Text.fullyContains(Written);
         });
}

} // namespace cudalint
