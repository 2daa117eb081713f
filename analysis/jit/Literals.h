// Where the characters of a string literal stand in their file.
#pragma once

#include "analysis/Embedded.h"
#include "analysis/Pass.h"

namespace cudalint::jit {

/// The pieces that spell \p Part, which lies within the bytes of \p Text.
TextPieces piecesOf(const clang::StringLiteral &Text, llvm::StringRef Part,
                    const Pass &P);

} // namespace cudalint::jit
