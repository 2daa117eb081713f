// Gives a stream to work that would go to the default one.
#include "analysis/Syntax.h"
#include "analysis/kernel/host/Operation.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"
#include "checks/fix/Names.h"

#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace cudalint {
using namespace kernel;

/// Whether \p In can use \p Stream: it is its own, or its lambdas capture it.
static bool canUse(const FunctionDecl &In, const ParmVarDecl &Stream) {
  const DeclContext *Scope = &In;
  for (; Scope != Stream.getDeclContext();
       Scope = Scope->getParent()->getParent()) {
    if (!isLambdaCallOperator(Scope))
      return false;
    const auto *Closure = cast<CXXRecordDecl>(Scope->getParent());
    if (Closure->getLambdaCaptureDefault() == LCD_None &&
        llvm::none_of(Closure->captures(), [&](const LambdaCapture &Each) {
          return Each.capturesVariable() && Each.getCapturedVar() == &Stream;
        }))
      return false;
  }
  return true;
}

/// Whether Outer::cuda::Name is declared.
static bool isDeclared(ASTContext &AST, StringRef Outer, StringRef Name) {
  const DeclContext *Scope = AST.getTranslationUnitDecl();
  for (StringRef Part : {Outer, StringRef("cuda")})
    if (Scope =
            Scope->lookup(&AST.Idents.get(Part)).find_first<NamespaceDecl>();
        !Scope)
      return false;
  return !Scope->lookup(&AST.Idents.get(Name)).empty();
}

static size_t writtenCount(const CallExpr &Call) {
  return llvm::count_if(Call.arguments(), [](const Expr *Each) {
    return !Each->isDefaultArgument();
  });
}

static void append(Pass &P, FixBuilder &Fix, const CallExpr &Call,
                   const Twine &Text) {
  // An argument that is a macro's may be used elsewhere too.
  SourceLocation End = Call.getRParenLoc();
  if (size_t Count = writtenCount(Call);
      Count && writtenRange(P, {End, End}).isValid())
    Fix.insert(
        writtenRange(P, Call.getArg(Count - 1)->getSourceRange()).getEnd(),
        ", " + Text);
  else
    Fix.replace(CharSourceRange(), "");
}

static void passToThrust(Pass &P, FixBuilder &Fix, const Operation &Made,
                         const CallExpr &Call, const FunctionDecl &In,
                         StringRef Stream) {
  std::string On = (".on(" + Stream + ")").str();
  const Expr *Policy =
      Made.Stream ? Made.Stream->IgnoreUnlessSpelledInSource() : nullptr;
  bool IsBuilt = isa_and_nonnull<CallExpr>(Policy);
  if (!IsBuilt && !isDeclared(P.ast(), "thrust", "par"))
    Fix.needs({}, "thrust/execution_policy.h", Call.getBeginLoc(), &In);
  if (!Policy)
    Fix.insert(writtenRange(P, Call.getArg(0)->getSourceRange()).getBegin(),
               "thrust::cuda::par" + On + ", ");
  else if (!IsBuilt && nameOf(namedDecl(Policy)) == "device")
    Fix.replace(Policy, "thrust::cuda::par" + On);
  else
    Fix.insert(writtenRange(P, Policy->getSourceRange()).getEnd(), On);
}

static bool pass(Pass &P, FixBuilder &Fix, const Operation &Made,
                 const FunctionDecl &In, StringRef Stream) {
  const auto *Call = dyn_cast<CallExpr>(Made.At.Node);
  if (!Call)
    return false;
  if (Made.What == Operation::Enqueues && Made.Blocks) {
    passToThrust(P, Fix, Made, *Call, In, Stream);
    return true;
  }
  if (Made.Stream && !Made.Stream->isDefaultArgument()) {
    Fix.replace(Made.Stream, Stream);
    return Made.Stream->isNullPointerConstant(
               P.ast(), Expr::NPC_ValueDependentIsNotNull) ||
           Made.Stream->IgnoreParenCasts()->isNullPointerConstant(
               P.ast(), Expr::NPC_ValueDependentIsNotNull);
  }
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call)) {
    const CallExpr &Config = *Launch->getConfig();
    append(P, Fix, Config, (writtenCount(Config) == 2 ? "0, " : "") + Stream);
    return true;
  }
  append(P, Fix, *Call, Stream);
  if (Made.Stream)
    return Call->getArg(writtenCount(*Call)) == Made.Stream;
  // The host may read or reuse its side as soon as a blocking copy returns.
  Fix.replace(Call->getCallee(), Made.Name + "Async");
  return Made.Name.starts_with("cudaMemset") ||
         (Made.Name == "cudaMemcpy" && !Made.Blocks);
}

void offerStream(Pass &P, Finding &Fault, const Operation &Made,
                 const FunctionDecl &In, const ParmVarDecl *Given) {
  SourceLocation At = Made.At.Node->getBeginLoc();
  FixBuilder Fix(P, "pass the stream", /*Safe=*/false);
  StringRef Stream = nameOf(Given);
  if (!Given) {
    Stream = "at::cuda::getCurrentCUDAStream()";
    if (!isDeclared(P.ast(), "at", "getCurrentCUDAStream") &&
        !isDeclared(P.ast(), "c10", "getCurrentCUDAStream"))
      Fix.needs({}, "c10/cuda/CUDAStream.h", At, &In);
  } else if (Stream.empty() || !canUse(In, *Given) ||
             !FunctionNames::of(P, In).resolves(Stream, At, In, Given)) {
    return;
  }
  if (pass(P, Fix, Made, In, Stream))
    Fix.offer(Fault);
}

} // namespace cudalint
