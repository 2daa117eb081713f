#include "toolkit/PtxHeader.h"

#include "support/Files.h"

#include <algorithm>
#include <cctype>

namespace cudalint {
namespace {

/// Takes the next directive, number or name from \p Rest, after any blanks and
/// comments. Empty before anything else.
std::string_view nextWord(std::string_view &Rest) {
  auto SkipPast = [&](std::string_view End) {
    size_t At = Rest.find(End, 2);
    Rest.remove_prefix(At == Rest.npos ? Rest.size() : At + End.size());
  };
  while (!Rest.empty()) {
    if (std::isspace(static_cast<unsigned char>(Rest.front())))
      Rest.remove_prefix(1);
    else if (Rest.starts_with("//"))
      SkipPast("\n");
    else if (Rest.starts_with("/*"))
      SkipPast("*/");
    else
      break;
  }
  std::string_view Word(
      Rest.begin(), std::ranges::find_if_not(Rest, [](unsigned char Byte) {
        return std::isalnum(Byte) || Byte == '_' || Byte == '.';
      }));
  Rest.remove_prefix(Word.size());
  return Word;
}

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
  std::string_view Rest =
      Text.substr(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  std::string_view Directive = nextWord(Rest);
  if (Directive == ".version") {
    Header.IsaOffset = Directive.data() - Text.data();
    Header.Isa = parseIsa(nextWord(Rest));
    Directive = nextWord(Rest);
  }
  // ptxas wants the architecture before options such as `debug`.
  if (Directive == ".target") {
    Header.TargetOffset = Directive.data() - Text.data();
    Header.Target = parseTarget(nextWord(Rest));
  }
  return Header;
}

} // namespace cudalint
