// Paths and errors, as the whole tool handles them.
#pragma once

#include "analysis/Site.h"
#include "support/Refusal.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace cudalint {

inline llvm::Error failure(const llvm::Twine &Cause) {
  return llvm::createStringError(Cause);
}

/// What \p Work returns, or its Refusal as an error: an exception must not pass
/// through Clang's frames.
template <class F>
auto attempt(F Work) -> llvm::Expected<decltype(Work())> try {
  return Work();
} catch (const Refusal &Cause) {
  return llvm::createStringError(Cause.what());
}

/// Absolute, and with links resolved if the path exists. A relative \p Path
/// starts from \p Base, or else from the working directory.
std::string resolvePath(llvm::StringRef Path, llvm::StringRef Base = "");

/// As resolvePath, but a link at the very end stays.
std::string openedPath(llvm::StringRef Path, llvm::StringRef Base = "");

/// Relative to the working directory, where \p Path lies below it.
std::string displayPath(llvm::StringRef Path);

/// "src/gemm.cu:12".
inline std::string describePlace(const Location &Where) {
  return displayPath(Where.Path) + ":" + std::to_string(Where.Line);
}

/// Whether \p Path is \p Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

bool hasAnyOf(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Names);

/// The nearest folder at or above \p Start that has an entry \p Name, or "".
std::string findUpwards(llvm::StringRef Start, llvm::StringRef Name);

/// \p Path as seen from \p Folder, with ".." where needed.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

} // namespace cudalint
