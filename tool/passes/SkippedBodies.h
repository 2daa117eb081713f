// The bodies of libraries' functions that a parse leaves out, for speed.
#pragma once

#include "clang/AST/Decl.h"

namespace cudalint {

struct Unit;

bool isInLibrary(const clang::Decl &Declaration);

/// Whether no check is likely to need the body of this function.
bool isBodyUnneeded(const clang::Decl &Declaration, const Unit &File);

/// Whether one of these instances, which lack their bodies, could have
/// instantiated host code of the user's, as `make_unique<Op<int>>` does.
bool mayInstantiateUserCode(
    llvm::ArrayRef<const clang::FunctionDecl *> Skipped);

} // namespace cudalint
