// The bodies of libraries' functions that a parse leaves out, for speed.
#pragma once

#include "clang/AST/Decl.h"

namespace cudalint {

struct LintContext;
struct Unit;

bool isInLibrary(const clang::Decl &Declaration);

/// Whether no check is likely to need the body of this function.
bool isBodyUnneeded(const clang::Decl &Declaration, const Unit &File);

/// The file of the user's whose host code one of these instances, which lack
/// their bodies, could have instantiated, as `make_unique<Op<int>>` does.
std::optional<std::string>
fileAwaitingBodies(llvm::ArrayRef<const clang::FunctionDecl *> Skipped);

/// Whether a parse of \p File without them would probably have to start again.
/// A wrong guess costs only time.
bool likelyNeedsBodies(const LintContext &Run, const Unit &File);

/// Makes that guess for all in the project that include \p Awaiting.
void rememberAwaiting(const LintContext &Run, const Unit &File,
                      const std::string &Awaiting);

} // namespace cudalint
