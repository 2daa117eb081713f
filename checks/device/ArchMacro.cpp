#include "analysis/MacroComparisons.h"
#include "analysis/NameGuesses.h"
#include "analysis/NestedRanges.h"
#include "analysis/device/DeviceCode.h"
#include "checks/Check.h"
#include "checks/fix/Builds.h"
#include "checks/fix/FixBuilder.h"
#include "toolkit/Releases.h"

#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

/// One letter added, lost or changed, or two swapped.
bool isSlipFor(StringRef Written, StringRef Meant) {
  return Written.edit_distance(Meant, true, 1) <= 1 ||
         (Written.edit_distance(Meant, true, 2) == 2 &&
          std::ranges::is_permutation(Written, Meant));
}

/// The macro of nvcc's that \p Name, which is not defined, was meant to be.
std::string meantBy(StringRef Name) {
  std::string Letters = guess::foldName(Name);
  StringRef Number =
      StringRef(Letters).drop_until(llvm::isDigit).take_while(llvm::isDigit);
  for (const std::string &Real : std::initializer_list<std::string>{
           "__CUDA_ARCH__", "__CUDA_ARCH_SPECIFIC__",
           "__CUDA_ARCH_FAMILY_SPECIFIC__",
           "__CUDA_ARCH_FEAT_SM" + Number.str() + "_ALL"})
    if (isSlipFor(Letters, guess::foldName(Real)) &&
        (Number.empty() || StringRef(Real).contains(Number)))
      return Real;
  return Letters == "cudaccarch" ? "__CUDA_ARCH__" : "";
}

/// The bodies of all functions, templates included.
struct Bodies : NestedRanges<SourceLocation, const FunctionDecl *> {
  explicit Bodies(Pass &P) : NestedRanges(rangesIn(P)) {}

  static std::vector<Range> rangesIn(Pass &P) {
    const SourceManager &Sources = P.sources();
    std::vector<Range> Ranges;
    for (const FunctionDecl *Function :
         definitionsIn(P.file().UserDecls, /*WithTemplates=*/true)) {
      CharSourceRange Body =
          Sources.getExpansionRange(Function->getBody()->getSourceRange());
      if (Sources.isWrittenInSameFile(Body.getBegin(), Body.getEnd()))
        Ranges.push_back({Body.getBegin(), Body.getEnd(), Function});
    }
    return Ranges;
  }
};

/// Whether the file compares __CUDA_ARCH__ with the values of CUDA's first
/// years.
struct KnowsOldGpus {
  bool Does;
  explicit KnowsOldGpus(Pass &P)
      : Does(llvm::any_of(P.file().Tests, [](const ArchTest &Test) {
          return llvm::any_of(Test.Thresholds, [](const auto &Limit) {
            return Limit.Value >= 130 && Limit.Value <= 300;
          });
        })) {}
};

/// A slip in a macro's body is mended there, once for all its uses.
SourceLocation lineOf(const Pass &P, const ArchTest &Test,
                      SourceLocation Word) {
  return P.isUserCode(Word) &&
                 !SourceRange(Test.Keyword, Test.End).fullyContains(Word)
             ? Word
             : Test.Keyword;
}

void offer(Pass &P, Finding &Fault, SourceLocation Word,
           const std::string &Meant) {
  // It turns on a branch that was never compiled.
  FixBuilder Fix(P, "write " + Meant, /*Safe=*/false);
  Fix.replace(writtenRange(P, Word), Meant);
  Fix.offer(Fault);
}

void checkSpelling(Pass &P, Reporter &Out, const ArchTest &Test,
                   const ArchTest::Word &Name) {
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
      Out.report(P.site(lineOf(P, Test, Name.Loc)), Name.Text,
                 "'" + Name.Text +
                     "' is never defined, so this condition is the same on "
                     "every architecture; did you mean '" +
                     Meant + "'?");
  // Another build may define it after all.
  if (buildsOf(P).definitionsOf(Name.Text).empty())
    offer(P, Fault, Name.Loc, Meant);
}

/// 110 and 120 were once right: sm_11 and sm_12 brought atomics and votes.
bool isForFirstGpus(Pass &P, const ArchTest *Test, int64_t Value) {
  StringRef Guarded =
      Test ? textOf(P, CharSourceRange::getCharRange(Test->Keyword, Test->End))
           : "";
  return Value % 10 == 0 && (guess::usesAtomicsOrVotes(Guarded) ||
                             P.analysis<KnowsOldGpus>().Does);
}

/// Whether a macro in the condition may put the number on another scale in
/// another build.
bool mayBeRescaled(Pass &P, const ArchTest &Test) {
  auto [File, Offset] = P.sources().getDecomposedExpansionLoc(Test.Keyword);
  const Outline &Text = buildsOf(P).outline(File);
  size_t After = Text.indexAt(Offset);
  const Directive *Line = After ? Text.All[After - 1].Line : nullptr;
  return !Line || llvm::any_of(Line->Operands, [&](const Word &Each) {
    // The host's `#define ARCH 0` has no scale.
    auto HasScale = [](const MacroInFile &Defined) {
      return llvm::any_of(Defined.Macro->Body, std::mem_fn(&Word::isName));
    };
    return llvm::count_if(buildsOf(P).definitionsOf(Each.Text), HasScale) > 1;
  });
}

/// \p Test is null for a comparison in C++.
void checkScale(Pass &P, Reporter &Out, const Threshold &Limit,
                SourceLocation Loc, const ArchTest *Test) {
  int64_t Value = Limit.Value * Limit.Divisor;
  bool TooSmall =
      (Value >= 3 && Value <= 103) ||
      (Value > 103 && Value <= 121 && !isForFirstGpus(P, Test, Value));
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
      Out.report(P.site(Loc), std::to_string(Limit.Value),
                 "__CUDA_ARCH__ is 800 for sm_80, so this comparison with " +
                     Twine(Limit.Value) + " is the same on every GPU; " +
                     (Known ? "did you mean " + Meant + "?"
                            : "the toolkit's version is CUDART_VERSION"));
  std::optional<Note> Definition = P.macroNote(Limit.Loc, Loc);
  if (Definition)
    Fault.Notes.push_back(*Definition);
  if (Known &&
      (Test ? lineOf(P, *Test, Limit.Loc) == Loc && !mayBeRescaled(P, *Test)
            : !Definition))
    offer(P, Fault, Limit.Loc, Meant);
}

bool isHostOnly(const Pass &P, const FunctionDecl &Function) {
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

void checkHostCode(Pass &P, Reporter &Out, const ArchTest &Test) {
  const Bodies &All = P.analysis<Bodies>();
  const Bodies::Range *Outer = All.around(Test.Keyword);
  const FunctionDecl *Around = Outer ? Outer->Value : nullptr;
  const FunctionDecl *Within = nullptr;
  for (const Bodies::Range &Body : All.after(Test.Keyword)) {
    if (Around || Within || Body.First > Test.End)
      break;
    if (const FunctionDecl *Function = Body.Value;
        Body.Last <= Test.End && isHostOnly(P, *Function) &&
        !Function->getParentFunctionOrMethod() &&
        (Function->isUsed() ||
         (!Function->isInlined() && !Function->isTemplated() &&
          Function->isExternallyVisible())))
      Within = Function;
  }
  // Outside functions, a guard that gives the host what new GPUs get only
  // hides code from old ones.
  if (Around ? !isHostOnly(P, *Around) : !Within || Test.HostAgreesWithNewest)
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

void run(Pass &P, Reporter &Out) {
  for (const ArchTest &Test : P.file().Tests) {
    for (const ArchTest::Word &Name : Test.Undefined)
      checkSpelling(P, Out, Test, Name);
    for (const Threshold &Limit : Test.Thresholds)
      checkScale(P, Out, Limit, Test.Keyword, &Test);
    // Only a device pass shows whether a macro makes a function __device__.
    if (Test.Compares && P.Summary.Target)
      checkHostCode(P, Out, Test);
  }
  for (const auto &[Limit, Loc] : P.analysis<MacroComparisons>())
    if (Limit.Macro == "__CUDA_ARCH__")
      checkScale(P, Out, Limit, Loc, nullptr);
}

} // namespace

extern const Check ArchMacroCheck{.Name = "cuda-device-arch-macro", .Run = run};

} // namespace cudalint
