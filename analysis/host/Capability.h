// The GPU's compute capability in host code: where it comes from, what holds it
// and what tests it. Nothing here follows paths, so it is cheap enough for
// every launch. Any doubt counts as a test, which at worst hides a warning.
#pragma once

#include "analysis/CrossReferences.h"
#include "analysis/Syntax.h"
#include "analysis/host/UntestedWays.h"

namespace cudalint {

/// A call that asks the driver or the runtime about a device.
struct DeviceQuery {
  /// How many of the first arguments point to its outputs; 0 for other calls.
  size_t Outputs = 0;
  /// Whether the first of them gets the major capability.
  bool GivesCapability = false;
};

/// \p NumberIn gives the value of an argument, where it is known.
DeviceQuery deviceQueryIn(
    const CallSyntax &Call, const clang::ASTContext &AST,
    llvm::function_ref<std::optional<int64_t>(const clang::Expr *)> NumberIn);

/// cudaDeviceProp, and its member `major`.
bool isDeviceProperties(clang::QualType Type);
bool isMajorOfDevice(const clang::ValueDecl *Member);

/// A capability that one function leaves in a member or a global for others.
class StoredCapability {
public:
  explicit StoredCapability(Pass &P);

  /// Whether \p Writer asks a device, and may leave the answer for \p Reader.
  bool mayPass(const clang::FunctionDecl *Writer,
               const clang::FunctionDecl *Reader) const;

  /// The functions that compare a member or a global, or assign to it.
  FunctionSet mayLimit(const clang::ValueDecl *Holder) const {
    return Limiters.lookup(Holder->getCanonicalDecl());
  }

private:
  const CrossReferences &References;
  /// The functions that lead to a source of the capability.
  FunctionSet Querying;
  llvm::DenseMap<const clang::Decl *, FunctionSet> Limiters;
};

/// Empty if host code has tested the capability on its way to \p Loc: in
/// \p Function itself, in what it calls before, or in every caller.
UntestedWays untestedWaysTo(Pass &P, const clang::FunctionDecl &Function,
                            clang::SourceLocation Loc);

/// The same for all calls of each of \p Names that the pass has a call of.
std::map<std::string, UntestedWays>
untestedCallsOf(Pass &P, const std::set<std::string> &Names);

} // namespace cudalint
