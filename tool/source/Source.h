// A text, and where it came from: a file, an editor's buffer, or pieces of
// other texts, as a kernel in a string literal is.
#pragma once

#include "analysis/Embedded.h"
#include "analysis/Site.h"
#include "tool/source/Dialect.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>

namespace cudalint {

class Source {
public:
  /// \p Path is absolute, with links resolved.
  Source(std::string Path, std::string Bytes)
      : Path(std::move(Path)), Bytes(std::move(Bytes)) {}

  using Text = std::shared_ptr<const Source>;

  /// The text of \p Pieces, of which there is at least one. No file need have
  /// \p Path, but its folder must exist. \p Open gives the pieces' files.
  Source(std::string Path, TextPieces Pieces,
         llvm::function_ref<Text(const std::string &)> Open);

  // Its lines point into it.
  Source(const Source &) = delete;

  const std::string Path, Bytes;
  /// Set where the text is known to go to one CUDA compiler, whatever its name.
  std::optional<Dialect> CompiledBy;

  /// Without their endings, and without a byte order mark.
  llvm::ArrayRef<llvm::StringRef> lines() const;

  Location locate(size_t Offset) const;
  size_t offsetOf(Position Where) const;

  /// None unless it is made of them.
  llvm::ArrayRef<TextPiece> pieces() const { return Pieces; }

  /// A place in the file of a piece.
  struct Origin {
    const TextPiece &Piece;
    const Source &Outer;
    size_t Offset;

    Location locate() const { return Outer.locate(Offset); }
  };
  /// Of the byte at \p Offset. With \p IsEnd, of the end of the byte before it.
  Origin originOf(size_t Offset, bool IsEnd = false) const;

  /// Changes with the text and with its origin. For a text that has none, it is
  /// the hash of the bytes.
  uint64_t digest() const;

private:
  TextPieces Pieces;
  std::map<std::string, Text> Outers;
  /// The offset of each piece.
  std::vector<size_t> Starts;
  mutable std::vector<llvm::StringRef> Lines;
};

} // namespace cudalint
