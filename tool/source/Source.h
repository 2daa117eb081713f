// A text, and where it came from: a file, an editor's buffer, or pieces of
// another text, as a kernel in a string literal is.
#pragma once

#include "analysis/Site.h"
#include "tool/source/Dialect.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>

namespace cudalint {

class Source {
public:
  /// \p Path is absolute, with links resolved.
  Source(std::string Path, std::string Bytes)
      : Path(std::move(Path)), Bytes(std::move(Bytes)) {}

  /// Text, and the bytes of the outer source that spell it. An escape sequence
  /// is a piece of its own.
  struct Piece {
    std::string Text;
    size_t OuterOffset = 0, OuterLength = 0;
  };

  /// The text of \p Pieces, of which there is at least one. No file need have
  /// \p Path, but its folder must exist.
  Source(std::string Path, std::shared_ptr<const Source> Outer,
         std::vector<Piece> Pieces);

  // Its lines point into it.
  Source(const Source &) = delete;

  const std::string Path, Bytes;
  /// Null unless it is made of pieces.
  const std::shared_ptr<const Source> Outer;
  /// Set where the text is known to go to one CUDA compiler, whatever its name.
  std::optional<Dialect> CompiledBy;

  /// Without their endings, and without a byte order mark.
  llvm::ArrayRef<llvm::StringRef> lines() const;

  Location locate(size_t Offset) const;
  size_t offsetOf(Position Where) const;

  /// The offset in Outer of the byte at \p Offset. With \p IsEnd, of the end of
  /// the byte before it.
  size_t outerOffset(size_t Offset, bool IsEnd = false) const;

  /// Changes with the text and with its origin. For a text that has none, it is
  /// the hash of the bytes.
  uint64_t digest() const;

private:
  std::vector<Piece> Pieces;
  /// The offset of each piece.
  std::vector<size_t> Starts;
  mutable std::vector<llvm::StringRef> Lines;
};

} // namespace cudalint
