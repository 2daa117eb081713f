// What is known of a document, in the protocol's terms.
#pragma once

#include "tool/server/Document.h"
#include "tool/server/Positions.h"

namespace cudalint {

/// Its findings, and why it was not wholly checked.
llvm::json::Array diagnosticsOf(const Document &File, const Positions &Places);

/// The fixes and the NOLINT comments for the findings on the lines of \p Asked.
llvm::json::Array actionsOf(const Document &File, llvm::lsp::Range Asked,
                            const Positions &Places);

/// A kernel's row of the support matrix, or the targets that take each branch
/// of a guard. Empty anywhere else.
std::string hoverText(const Document &File, Position Where, bool AsMarkdown);

} // namespace cudalint
