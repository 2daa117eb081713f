#include "toolkit/PtxHeader.h"

#include "support/Files.h"

#include <algorithm>
#include <cctype>

namespace cudalint {

/// Takes the next directive, number or name from \p Rest, after any blanks and
/// comments. Empty before anything else.
static std::string_view nextWord(std::string_view &Rest) {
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

PtxHeader parsePtxHeader(std::string_view Text) {
  PtxHeader Header;
  std::string_view Rest =
      Text.substr(Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0);
  std::string_view Directive = nextWord(Rest);
  if (Directive == ".version") {
    Header.IsaOffset = Directive.data() - Text.data();
    std::string_view Number = nextWord(Rest);
    if (std::ranges::count(Number, '.') == 1 && !Number.starts_with('.') &&
        !Number.ends_with('.'))
      Header.Isa = Version::parse(Number);
    Directive = nextWord(Rest);
  }
  // ptxas wants the architecture before options such as `debug`.
  if (Directive == ".target") {
    Header.TargetOffset = Directive.data() - Text.data();
    std::string_view Name = nextWord(Rest);
    if ((Name.starts_with("sm_") || Name.starts_with("compute_")) &&
        Name.find('.') == Name.npos)
      Header.Target = Arch::parse(Name);
  }
  return Header;
}

} // namespace cudalint
