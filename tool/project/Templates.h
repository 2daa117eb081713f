// Makes text with holes parse, by a guess at what each hole stands for.
#pragma once

#include "analysis/Embedded.h"

#include "llvm/ADT/StringRef.h"

namespace cudalint {

std::string textOf(const TextPieces &Pieces);

/// Puts \p Text, which no file spells, in the place of some of the text.
void splice(TextPieces &Pieces, size_t Offset, size_t Length,
            llvm::StringRef Text);

/// Replaces each Hole with a guess, and returns how many there were.
size_t fillHoles(TextPieces &Pieces);

} // namespace cudalint
