// Guesses whether a module image is PTX or machine code, from its text and from
// the names around it.
#pragma once

#include "clang/AST/Decl.h"

namespace cudalint::jit {

struct CallSyntax;

/// What the code shows of a module image, or of the name of its file.
enum class ImageKind { Unknown, Ptx, Binary };

/// What the beginning of an image, or the name of its file, shows.
ImageKind imageShownBy(llvm::StringRef Text);

/// Whether a name says that it stands for machine code. Names are only ever a
/// reason to stay silent.
bool namesBinaryImage(llvm::StringRef Name);

/// What the name, the type and the initialiser of a variable or a member show.
ImageKind imageShownBy(const clang::ValueDecl *Decl);

/// As in `path.ends_with(".ptx")` or `isCubin(image)`. \p Name is the callee's.
bool testsKindOfImage(const CallSyntax &Call, llvm::StringRef Name);

} // namespace cudalint::jit
