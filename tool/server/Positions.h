// Places as the client counts them: from 0, and in its own units.
#pragma once

#include "tool/source/FileSystem.h"

#include "llvm/Support/LSP/Protocol.h"

namespace cudalint {

struct Positions {
  const FileSystem &Files;
  /// "utf-8", "utf-16" or "utf-32".
  std::string Encoding = "utf-16";
  /// The open files' URIs, by their paths. A link may make them differ.
  std::map<std::string, std::string> Uris;

  std::string uriOf(const std::string &Path) const;
  /// Empty for a file that cannot be read.
  FileSystem::Text textOf(const std::string &Path) const;

  llvm::lsp::Position toClient(const Source &Text, Position Where) const;
  Position fromClient(const Source &Text, llvm::lsp::Position Where) const;

  /// The smallest change of whole lines that turns \p Old into \p New.
  llvm::lsp::TextEdit editBetween(const Source &Old, const Source &New) const;
};

/// After Before lines that are alike, Old lines have become New ones.
struct LineChange {
  unsigned Before = 0, Old = 0, New = 0;
};
LineChange compareLines(const Source &Old, const Source &New);

} // namespace cudalint
