#include "toolkit/PtxHeader.h"

#include "support/Files.h"

#include <algorithm>
#include <cctype>

namespace cudalint {
namespace {

class Scanner {
public:
  explicit Scanner(std::string_view Text) : Text(Text) {
    if (Text.starts_with(ByteOrderMark))
      At = ByteOrderMark.size();
  }

  /// The next directive, number or name. Empty before anything else.
  std::string_view nextWord() {
    skipSpace();
    WordOffset = At;
    while (At < Text.size() && isWordByte(Text[At]))
      ++At;
    return Text.substr(WordOffset, At - WordOffset);
  }

  size_t wordOffset() const { return WordOffset; }

private:
  static bool isWordByte(unsigned char Byte) {
    return std::isalnum(Byte) || Byte == '_' || Byte == '.';
  }

  void skipPast(std::string_view End, size_t From) {
    size_t Found = Text.find(End, From);
    At = Found == std::string_view::npos ? Text.size() : Found + End.size();
  }

  void skipSpace() {
    while (At < Text.size()) {
      std::string_view Rest = Text.substr(At);
      if (std::isspace(static_cast<unsigned char>(Rest.front())))
        ++At;
      else if (Rest.starts_with("//"))
        skipPast("\n", At);
      else if (Rest.starts_with("/*"))
        skipPast("*/", At + 2);
      else
        return;
    }
  }

  std::string_view Text;
  size_t At = 0, WordOffset = 0;
};

std::optional<Version> parseIsa(std::string_view Word) {
  if (std::ranges::count(Word, '.') != 1 || Word.starts_with('.') ||
      Word.ends_with('.'))
    return std::nullopt;
  return Version::parse(Word);
}

std::optional<Arch> parseTarget(std::string_view Word) {
  if (!(Word.starts_with("sm_") || Word.starts_with("compute_")) ||
      Word.find('.') != std::string_view::npos)
    return std::nullopt;
  return Arch::parse(Word);
}

} // namespace

PtxHeader parsePtxHeader(std::string_view Text) {
  PtxHeader Header;
  Scanner Words(Text);
  std::string_view Directive = Words.nextWord();
  if (Directive == ".version") {
    Header.IsaOffset = Words.wordOffset();
    Header.Isa = parseIsa(Words.nextWord());
    Directive = Words.nextWord();
  }
  // ptxas wants the architecture before options such as `debug`.
  if (Directive == ".target") {
    Header.TargetOffset = Words.wordOffset();
    Header.Target = parseTarget(Words.nextWord());
  }
  return Header;
}

} // namespace cudalint
