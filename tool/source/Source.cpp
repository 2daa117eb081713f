#include "tool/source/Source.h"

#include "support/Encoding.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

Source::Source(std::string Path, TextPieces Parts,
               function_ref<Text(const std::string &)> Open)
    : Path(std::move(Path)),
      Bytes(llvm::join(map_range(Parts, std::mem_fn(&TextPiece::Text)), "")),
      Pieces(std::move(Parts)) {
  for (size_t Offset = 0; const TextPiece &Part : Pieces) {
    Starts.push_back(std::exchange(Offset, Offset + Part.Text.size()));
    if (Text &Outer = Outers[Part.Path]; !Outer)
      Outer = Open(Part.Path);
  }
}

ArrayRef<StringRef> Source::lines() const {
  if (!Lines.empty())
    return Lines;
  StringRef Rest = Bytes;
  for (Rest.consume_front(ByteOrderMark); !Rest.empty();) {
    Lines.push_back(Rest.take_front(Rest.find_first_of("\r\n")));
    Rest = Rest.drop_front(Lines.back().size());
    Rest.consume_front("\r");
    Rest.consume_front("\n");
  }
  return Lines;
}

Location Source::locate(size_t Offset) const {
  const char *At = Bytes.data() + Offset;
  ArrayRef<StringRef> Begun(lines().begin(),
                            partition_point(lines(), [&](StringRef Line) {
                              return Line.data() <= At;
                            }));
  if (Begun.empty())
    return {Path, 1, 1};
  return {Path, static_cast<unsigned>(Begun.size()),
          static_cast<unsigned>(At - Begun.back().data() + 1)};
}

size_t Source::offsetOf(Position Where) const {
  if (Where.Line - 1 >= lines().size())
    return Bytes.size();
  return lines()[Where.Line - 1].data() - Bytes.data() + Where.Column - 1;
}

Source::Origin Source::originOf(size_t Offset, bool IsEnd) const {
  size_t Index =
      upper_bound(Starts, Offset - (IsEnd && Offset)) - Starts.begin() - 1;
  const TextPiece &Part = Pieces[Index];
  size_t Into = Offset - Starts[Index];
  // Only a piece that is spelt as it reads has places inside it.
  if (Part.Text.size() != Part.Length)
    Into = IsEnd || Into == Part.Text.size() ? Part.Length : 0;
  const Source &Outer = *Outers.at(Part.Path);
  return {Part, Outer, std::min(Part.Offset + Into, Outer.Bytes.size())};
}

uint64_t Source::digest() const {
  std::string Origins;
  for (const auto &[Name, Outer] : Outers)
    Origins += encode(Name, Outer->digest());
  for (const TextPiece &Part : Pieces)
    Origins += encode(Part.Text.size(), Part.Offset, Part.Length);
  return xxh3_64bits(Bytes + Origins);
}

} // namespace cudalint
