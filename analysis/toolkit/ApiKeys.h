// How the ApiTable names declarations and overloads. The scanner that fills it
// and the check that reads it share this.
#pragma once

#include "toolkit/Toolkit.h"

#include "clang/AST/Decl.h"

namespace cudalint {

/// \p Name as a member of \p Scope, less the scopes that nobody writes.
std::string apiKey(const clang::DeclContext &Scope, llvm::StringRef Name);

bool isInToolkit(const clang::Decl &Declaration, const Toolkit &Kit);

/// A letter for each parameter, in parentheses. The letters tell only what no
/// conversion bridges, since the names of types change too:
///
///   n number   e enumeration   r plain struct   _ anything
///   N, E, R a pointer to those   Q a pointer to a pointer   P any pointer
///
/// Those after a `|` may be left out, and a `.` takes any further arguments.
std::string shapeOf(const clang::FunctionDecl &Function);

/// False only if no function of this shape can take the arguments.
bool mayAccept(llvm::StringRef Shape,
               llvm::ArrayRef<const clang::Expr *> Arguments,
               clang::ASTContext &AST);

} // namespace cudalint
