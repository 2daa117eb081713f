#include "analysis/Syntax.h"
#include "analysis/device/Definitions.h"
#include "analysis/device/PtxLabels.h"
#include "analysis/toolkit/ApiTable.h"
#include "checks/Check.h"
#include "checks/fix/FixBuilder.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint {
namespace {

/// The first release in which the stubs of kernel templates are static.
constexpr Version StaticStubsRelease{13, 0};

void checkLabels(Pass &P, Reporter &Out) {
  const auto &Device = P.analysis<DeviceCode>();
  for (const RepeatedLabel &Label : findRepeatedLabels(P)) {
    if (!P.isUserCode(Label.Asm->getAsmLoc()))
      continue;
    Finding &Fault =
        Out.report(P.site(Label.Asm->getAsmLoc()), Label.Name,
                   "the PTX label '" + Label.Name +
                       "' stands outside braces, and is emitted more than once")
            .on(P.Summary.Archs, BreaksBuild);
    if (Label.IsUpToOptimizer) {
      Fault.Level = Severity::Warning;
      Fault.Does = {"if nvcc unrolls the loop, this breaks the build for"};
    }
    Fault.Notes = Device.explain(Fault.Where, Label.In);
    Fault.Notes.push_back(P.note(Label.Cause, "this repeats it"));
    CharSourceRange Text =
        writtenRange(P, Label.Asm->getAsmStringExpr()->getSourceRange());
    if (!Label.StandsAlone || Text.isInvalid())
      continue;
    FixBuilder Fix(P, "put the PTX in braces", /*Safe=*/true);
    Fix.insert(Text.getBegin(), R"("{\n" )");
    Fix.insert(Text.getEnd(), R"( "\n}")");
    Fix.offer(Fault);
  }
}

/// Null unless \p Node names an instance of the user's kernel template that
/// this file does not compile.
const FunctionDecl *foreignKernelIn(const Pass &P, const Stmt *Node) {
  const auto *Kernel = dyn_cast_or_null<FunctionDecl>(referencedDecl(Node));
  return Kernel && Kernel->hasAttr<CUDAGlobalAttr>() &&
                 Kernel->getPrimaryTemplate() && !Kernel->isDefined() &&
                 Kernel->isUsed() && P.isUserCode(Kernel->getLocation())
             ? Kernel
             : nullptr;
}

void checkKernelTemplates(Pass &P, Reporter &Out) {
  const CheckSettings &Settings = P.settings();
  std::vector<Version> Supported = ApiTable::get().releases(Settings.Releases);
  if (!Settings.HasStaticStubs || Supported.empty() ||
      Supported.back() < StaticStubsRelease || P.Summary.HeaderWasMissing ||
      !P.Summary.LostLines.empty() || P.file().IsHeader)
    return;
  llvm::DenseSet<const Decl *> Seen;
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      const FunctionDecl *Kernel = foreignKernelIn(P, Node);
      if (!Kernel || !Seen.insert(Kernel->getPrimaryTemplate()).second)
        return;
      Finding &Fault = Out.report(
          P.site(Node->getBeginLoc()), Kernel->getName(),
          "the kernel template " + quotedName(*Kernel) +
              " is instantiated in another file, which no longer links from "
              "CUDA " +
              StaticStubsRelease.str() + " on");
      if (Settings.Kit.Release < StaticStubsRelease)
        Fault.Level = Severity::Warning;
      Fault.advise("launch it from the file that defines it, or build both "
                   "with -rdc=true or -static-global-template-stub=false");
    });
}

void run(Pass &P, Reporter &Out) {
  if (!P.Summary.Archs.empty())
    checkLabels(P, Out);
  if (P.Summary.ForHost)
    checkKernelTemplates(P, Out);
}

void compare(const Comparison &File, Reporter &Out) {
  for (const PassSummary &Summary : File.Passes)
    for (const auto &Own = Summary.facts<Definitions>();
         const UndefinedCall &Call : Own.Undefined)
      if (Own.IsWholeProgram == true &&
          targetsDefining(Call, Summary, File).empty())
        Out.report(Call.At, Call.Name,
                   "the device function " + Call.Name +
                       " is not defined in this file, which is built without "
                       "-rdc=true")
            .on(Summary.Archs, BreaksBuild)
            .advise("define it in a header, or build with -rdc=true");
}

} // namespace

extern const Check LinkCheck{.Name = "cuda-device-link",
                             .Run = run,
                             .KeepFacts = keepFacts<Definitions>,
                             .Compare = compare};

} // namespace cudalint
