#include "tool/passes/ParseErrors.h"

#include "tool/passes/ArchTracker.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {

/// Errors after which the tree is whole.
static bool isHarmless(unsigned Id) {
  // Inline PTX, judged as the host's assembly.
  if (DiagnosticIDs::getCategoryNameFromID(
          DiagnosticIDs::getCategoryNumberForDiag(Id)) ==
      "Inline Assembly Issue")
    return true;
  switch (Id) {
  // Clang's own rules for kernels.
  case diag::err_cuda_device_exceptions:
  case diag::err_cuda_vla:
  case diag::err_ref_bad_target_global_initializer:
  // Stricter readings of C++ than nvcc's.
  case diag::err_template_kw_missing:
  case diag::err_typename_missing:
  case diag::err_typename_missing_template:
  case diag::err_access:
  case diag::err_missing_dependent_template_keyword:
  case diag::err_mismatched_exception_spec:
    return true;
  default:
    return false;
  }
}

SourceLocation ParseErrors::userLine(SourceLocation Loc) const {
  auto IsUsers = [&](SourceLocation Place) {
    return Place.isValid() &&
           !Compiler.getSourceManager().isInSystemHeader(Place);
  };
  if (IsUsers(Loc))
    return Loc;
  if (Compiler.hasSema())
    for (const auto &Step :
         llvm::reverse(Compiler.getSema().CodeSynthesisContexts))
      if (IsUsers(Step.PointOfInstantiation))
        return Step.PointOfInstantiation;
  return {};
}

void ParseErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                   const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error || isHarmless(Info.getID()))
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (Info.getID() == diag::err_pp_hash_error && Tracker &&
      Tracker->enclosing()) {
    Refusal = Message.str();
    return;
  }
  Error Seen{Info.getLocation(), userLine(Info.getLocation()), Info.getID(),
             Message.str().str()};
  if (Level == DiagnosticsEngine::Fatal && !Fatal)
    Fatal = Seen;
  Errors.push_back(std::move(Seen));
}

} // namespace cudalint
