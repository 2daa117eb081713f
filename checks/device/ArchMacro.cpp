#include "analysis/device/DeviceCode.h"
#include "checks/Check.h"
#include "checks/fix/FixBuilder.h"
#include "toolkit/Releases.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

std::string lettersOf(StringRef Name) {
  std::string Letters = Name.upper();
  std::erase(Letters, '_');
  return Letters;
}

/// One letter added, lost or changed, or two swapped.
bool isSlipFor(StringRef Written, StringRef Meant) {
  return Written.edit_distance(Meant, true, 1) <= 1 ||
         (Written.edit_distance(Meant, true, 2) == 2 &&
          std::ranges::is_permutation(Written, Meant));
}

/// The macro of nvcc's that \p Name, which is not defined, was meant to be.
std::string meantBy(StringRef Name) {
  std::string Letters = lettersOf(Name);
  StringRef Number =
      StringRef(Letters).drop_until(llvm::isDigit).take_while(llvm::isDigit);
  for (const std::string &Real : std::initializer_list<std::string>{
           "__CUDA_ARCH__", "__CUDA_ARCH_SPECIFIC__",
           "__CUDA_ARCH_FAMILY_SPECIFIC__",
           "__CUDA_ARCH_FEAT_SM" + Number.str() + "_ALL"})
    if (isSlipFor(Letters, lettersOf(Real)) &&
        (Number.empty() || StringRef(Real).contains(Number)))
      return Real;
  return Letters == "CUDACCARCH" ? "__CUDA_ARCH__" : "";
}

/// The function bodies around a place, and those within a range, templates
/// included.
class Definitions : public DynamicRecursiveASTVisitor {
public:
  explicit Definitions(Pass &P) : P(P) {
    ShouldWalkTypesOfTypeLocs = false;
    for (Decl *TopLevel : P.file().UserDecls)
      TraverseDecl(TopLevel);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody()) {
      SourceRange Body =
          P.sources()
              .getExpansionRange(Function->getBody()->getSourceRange())
              .getAsRange();
      ByFile[P.sources().getFileID(Body.getBegin())].emplace_back(Body,
                                                                  Function);
    }
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  /// Outer ones first.
  ArrayRef<std::pair<SourceRange, const FunctionDecl *>>
  inFileOf(SourceLocation Loc) const {
    auto Found = ByFile.find(P.sources().getFileID(Loc));
    if (Found == ByFile.end())
      return {};
    return Found->second;
  }

private:
  const Pass &P;
  llvm::DenseMap<FileID,
                 std::vector<std::pair<SourceRange, const FunctionDecl *>>>
      ByFile;
};

class Checker {
public:
  Checker(Pass &P, Reporter &Out) : P(P), Out(Out) {}

  void run() {
    for (const ArchTest &Test : P.file().Tests) {
      for (const ArchTest::Word &Name : Test.Undefined)
        checkSpelling(Test, Name);
      for (const ArchTest::Threshold &Limit : Test.Thresholds)
        checkScale(Test, Limit);
      // Only a device pass shows whether a macro makes a function __device__.
      if (Test.Compares && P.Summary.Target)
        checkHostCode(Test);
    }
  }

private:
  void checkSpelling(const ArchTest &Test, const ArchTest::Word &Name) {
    std::string Meant = meantBy(Name.Text);
    // Projects pass a CUDA_ARCH of their own with -D, and other compilers'
    // macros have the same form as nvcc's.
    if (Meant.empty() ||
        (!Name.Text.starts_with("_") && !Name.Text.ends_with("_")))
      return;
    // An include guard is defined right after its test.
    if (P.ast().Idents.get(Name.Text).hadMacroDefinition())
      return;
    Finding &Fault =
        Out.report(P.site(lineOf(Test, Name.Loc)), Name.Text,
                   "'" + Name.Text +
                       "' is never defined, so this condition is the same on "
                       "every architecture; did you mean '" +
                       Meant + "'?");
    offer(Fault, Name.Loc, Meant);
  }

  /// A slip in a macro's body is mended there, once for all its uses.
  SourceLocation lineOf(const ArchTest &Test, SourceLocation Word) const {
    return P.isUserCode(Word) &&
                   !SourceRange(Test.Keyword, Test.End).fullyContains(Word)
               ? Word
               : Test.Keyword;
  }

  void checkScale(const ArchTest &Test, const ArchTest::Threshold &Limit) {
    int64_t Value = Limit.Value * Limit.Divisor;
    bool TooSmall =
        (Value >= 3 && Value <= 103) ||
        (Value > 103 && Value <= 121 && !isForFirstGpus(Test, Value));
    bool TooLarge = Value >= 3000 && Value <= 20000 && Value % 10 == 0;
    if (!TooSmall && !TooLarge)
      return;
    int64_t Number = TooLarge ? Value / 100 : Value < 13 ? Value * 10 : Value;
    // Numbers from 10000 on are also the toolkit's versions.
    bool Known = isKnownArch({static_cast<int>(Number)}) && Value < 10000 &&
                 (!TooLarge || Value % 100 == 0) &&
                 Number * 10 % Limit.Divisor == 0;
    std::string Meant = std::to_string(Number * 10 / Limit.Divisor);
    Finding &Fault =
        Out.report(P.site(Test.Keyword), std::to_string(Limit.Value),
                   "__CUDA_ARCH__ is 800 for sm_80, so this comparison with " +
                       Twine(Limit.Value) + " is the same on every GPU; " +
                       (Known ? "did you mean " + Meant + "?"
                              : "the toolkit's version is CUDART_VERSION"));
    if (Known && lineOf(Test, Limit.Loc) == Test.Keyword)
      offer(Fault, Limit.Loc, Meant);
  }

  /// 110 and 120 were once right: sm_11 and sm_12 brought atomics and votes.
  bool isForFirstGpus(const ArchTest &Test, int64_t Value) const {
    StringRef Guarded =
        textOf(P, CharSourceRange::getCharRange(Test.Keyword, Test.End));
    return Value % 10 == 0 &&
           (Guarded.contains_insensitive("atomic") ||
            Guarded.contains("__any") || Guarded.contains("__all") ||
            llvm::any_of(P.file().Tests, [](const ArchTest &Other) {
              return llvm::any_of(Other.Thresholds, [](const auto &Limit) {
                return Limit.Value >= 130 && Limit.Value <= 300;
              });
            }));
  }

  void offer(Finding &Fault, SourceLocation Word,
             const std::string &Meant) const {
    // It turns on a branch that was never compiled.
    FixBuilder Fix(P, "write " + Meant, /*Safe=*/false);
    Fix.replace(writtenRange(P, Word), Meant);
    Fix.offer(Fault);
  }

  bool isHostOnly(const FunctionDecl &Function) const {
    if (executionSpace(Function) != ExecutionSpace::Host ||
        Function.isInvalidDecl() ||
        (Function.isConstexpr() && !isLambdaCallOperator(&Function) &&
         P.settings().RelaxedConstexpr.value_or(true)))
      return false;
    // A keyword may hide in a macro whose header is missing.
    SourceLocation Begin =
        Function.getDescribedFunctionTemplate()
            ? Function.getDescribedFunctionTemplate()->getBeginLoc()
            : Function.getBeginLoc();
    return !P.hasErrorsIn({Begin, Function.getLocation()});
  }

  void checkHostCode(const ArchTest &Test) {
    const FunctionDecl *Around = nullptr, *Within = nullptr;
    for (auto [Body, Function] :
         P.analysis<Definitions>().inFileOf(Test.Keyword))
      if (Body.fullyContains(Test.Keyword))
        Around = Function;
      else if (!Within &&
               SourceRange(Test.Keyword, Test.End).fullyContains(Body) &&
               isHostOnly(*Function) &&
               !Function->getParentFunctionOrMethod() &&
               (Function->isUsed() ||
                (!Function->isInlined() && !Function->isTemplated() &&
                 Function->isExternallyVisible())))
        Within = Function;
    // Outside functions, a guard that gives the host what new GPUs get only
    // hides code from old ones.
    if (Around ? !isHostOnly(*Around) : !Within || Test.HostAgreesWithNewest)
      return;
    Finding &Fault = Out.report(
        P.site(Test.Keyword), "__CUDA_ARCH__",
        (Test.Through.empty()
             ? "this comparison of __CUDA_ARCH__"
             : "'" + Test.Through + "' compares __CUDA_ARCH__, and") +
            " decides host code in " + quotedName(Around ? *Around : *Within) +
            ", which is compiled once, with the macro undefined");
    Fault.advise("ask for the GPU's compute capability at run "
                 "time, with cudaDeviceGetAttribute");
  }

  Pass &P;
  Reporter &Out;
};

} // namespace

extern const Check ArchMacroCheck{
    .Name = "cuda-device-arch-macro",
    .Run = [](Pass &P, Reporter &Out) { Checker(P, Out).run(); }};

} // namespace cudalint
