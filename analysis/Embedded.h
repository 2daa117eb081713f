// CUDA source that a program compiles as it runs, as plain data.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// Stands for text that cannot be known without running something.
constexpr char Hole = '\1';

/// Text, and the bytes of a file that spell it. An escape sequence is a piece
/// of its own, and text that no file spells has no length there.
struct TextPiece {
  std::string Text;
  std::string Path;
  size_t Offset = 0, Length = 0;
  /// How that place spells the characters that it cannot hold as they are. ""
  /// for one that it has no way to spell.
  std::map<char, std::string> Escapes;

  bool operator==(const TextPiece &) const = default;
};

using TextPieces = std::vector<TextPiece>;

/// One flag that a build file or a program states.
struct StatedFlag {
  enum Doubts {
    Sure,
    /// It has one of several values, and this is one.
    Guess,
    /// It may be absent.
    Maybe,
    /// It has a Hole.
    Unknown,
  };

  std::vector<std::string> Words;
  Doubts Doubt = Sure;
  std::string Path;
  /// 0 if it is not known, and -1 if PyTorch adds the flag for that file.
  int Line = 0;

  bool operator==(const StatedFlag &) const = default;
};

struct EmbeddedSource {
  /// At least one.
  TextPieces Pieces;
  /// Those that the compiler is given as text, by their names.
  std::map<std::string, TextPieces> Headers;
  bool ForNvrtc = true;
  std::vector<StatedFlag> Flags;
  /// Why it is taken to be compiled, where that is not seen.
  std::string Guess;
  /// Set where the one piece is the path of a file that holds the text.
  bool NamesFile = false;

  bool operator==(const EmbeddedSource &) const = default;
};

} // namespace cudalint
