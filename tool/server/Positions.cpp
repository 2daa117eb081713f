#include "tool/server/Positions.h"

using namespace llvm;

namespace cudalint {

std::string Positions::uriOf(const std::string &Path) const {
  if (auto Open = Uris.find(Path); Open != Uris.end())
    return Open->second;
  auto Made = expectedToOptional(lsp::URIForFile::fromFile(Path));
  return Made ? Made->uri().str() : "";
}

FileSystem::Text Positions::textOf(const std::string &Path) const {
  return expectedToOptional(Files.open(Path))
      .value_or(std::make_shared<Source>(Path, ""));
}

/// The units that a byte of UTF-8 adds.
static int unitsOf(unsigned char Byte, StringRef Encoding) {
  if (Encoding == "utf-8")
    return 1;
  return (Byte & 0xc0) == 0x80                  ? 0
         : Byte >= 0xf0 && Encoding == "utf-16" ? 2
                                                : 1;
}

static StringRef lineOf(const Source &Text, size_t Index) {
  return Index < Text.lines().size() ? Text.lines()[Index] : "";
}

lsp::Position Positions::toClient(const Source &Text, Position Where) const {
  lsp::Position Counted(std::max(Where.Line, 1U) - 1);
  for (char Byte : toUtf8(lineOf(Text, Counted.line)
                              .take_front(std::max(Where.Column, 1U) - 1)))
    Counted.character += unitsOf(Byte, Encoding);
  return Counted;
}

Position Positions::fromClient(const Source &Text, lsp::Position Where) const {
  Position Found{unsigned(Where.line) + 1, 1};
  for (char Byte : lineOf(Text, Where.line)) {
    Where.character -= unitsOf(Byte, Encoding);
    Found.Column += Where.character >= 0;
  }
  return Found;
}

LineChange compareLines(const Source &Old, const Source &New) {
  ArrayRef<StringRef> Was = Old.lines(), Is = New.lines();
  unsigned Before = std::ranges::mismatch(Was, Is).in1 - Was.begin();
  Was = Was.drop_front(Before);
  Is = Is.drop_front(Before);
  unsigned After =
      std::mismatch(Was.rbegin(), Was.rend(), Is.rbegin(), Is.rend()).first -
      Was.rbegin();
  return {Before, unsigned(Was.size() - After), unsigned(Is.size() - After)};
}

lsp::TextEdit Positions::editBetween(const Source &Old,
                                     const Source &New) const {
  LineChange Changed = compareLines(Old, New);
  // The last line may lack an ending, so the edit starts on one that is there.
  unsigned First = std::max(Changed.Before, 1U);
  auto Extent = [&](const Source &Text, unsigned Count) {
    size_t Next = Changed.Before + Count;
    return Next < Text.lines().size()
               ? size_t(Text.lines()[Next].data() - Text.Bytes.data())
               : Text.Bytes.size();
  };
  return {{lsp::Position(First - 1),
           toClient(Old, Old.locate(Extent(Old, Changed.Old)).position())},
          toUtf8(StringRef(New.Bytes).slice(New.offsetOf({First, 1}),
                                            Extent(New, Changed.New)))};
}

} // namespace cudalint
