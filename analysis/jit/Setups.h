// Pairs a function whose JIT call reads option arrays in members or globals
// with the function that fills them, where the file need not call either.
#pragma once

#include "analysis/CrossReferences.h"

namespace cudalint::jit {

class Setups {
public:
  explicit Setups(Pass &P);

  /// The only function, constructors aside, that changes the keys and values
  /// which \p Reader names. Else null: of two, each may be meant for other
  /// calls.
  const clang::FunctionDecl *of(const clang::FunctionDecl *Reader) const;

private:
  llvm::DenseMap<const clang::Decl *, FunctionSet> Writers;
};

} // namespace cudalint::jit
