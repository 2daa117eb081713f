// The fix for a product that is computed in 32 bits.
#pragma once

#include "checks/fix/FixBuilder.h"

namespace cudalint::kernel {

/// The multiplications of 32-bit integers in a sum or product, outer ones
/// first.
llvm::SmallVector<const clang::BinaryOperator *>
narrowProductsIn(const clang::Expr *E, const clang::ASTContext &AST);

/// How to write the 64-bit type \p Type where it may come from a template.
std::string wideTypeName(clang::QualType Type);

/// Casts the first factor of each innermost product of \p E.
void widenProducts(Pass &P, FixBuilder &Fix, const clang::Expr *E,
                   llvm::StringRef Type);

} // namespace cudalint::kernel
