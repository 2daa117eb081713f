#include "tool/source/Origin.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

static Source::Text embeddedAt(const std::string &Path,
                               const FileSystem &Files) {
  Source::Text Text = Files.buffer(Path);
  return Text && !Text->pieces().empty() ? Text : nullptr;
}

Location originOf(const Location &Where, const FileSystem &Files, bool IsEnd) {
  Source::Text Text = embeddedAt(Where.Path, Files);
  return Text ? Text->originOf(Text->offsetOf(Where.position()), IsEnd).locate()
              : Where;
}

/// Returns false unless one stretch of a file spells the old text, and can
/// spell the new.
static bool moveToOrigin(Edit &Change, const Source &Text) {
  Source::Origin Begin = Text.originOf(Change.Offset),
                 End = Text.originOf(Change.Offset + Change.Length,
                                     /*IsEnd=*/Change.Length > 0);
  for (const TextPiece *Part = &Begin.Piece; Part <= &End.Piece; ++Part)
    if (Part->Length == 0 || Part->Path != Begin.Piece.Path ||
        (Part != &Begin.Piece &&
         Part->Offset != Part[-1].Offset + Part[-1].Length))
      return false;
  std::map<char, std::string> Escapes = Begin.Piece.Escapes;
  if (StringRef(Begin.Outer.Bytes).contains("\r\n") &&
      !StringRef(Text.Bytes).contains('\r'))
    Escapes.try_emplace('\n', "\r\n");
  std::string Spelt;
  for (char Next : Change.Text) {
    const std::string &Own = Escapes.try_emplace(Next, 1, Next).first->second;
    if (Own.empty())
      return false;
    Spelt += Own;
  }
  Change.Path = Begin.Outer.Path;
  Change.FileHash = xxh3_64bits(Begin.Outer.Bytes);
  Change.Offset = Begin.Offset;
  Change.Length = End.Offset - Begin.Offset;
  Change.Text = std::move(Spelt);
  return true;
}

static bool moveToOrigin(Fix &Change, const FileSystem &Files) {
  Source::Text Text = embeddedAt(Change.Edits.front().Path, Files);
  if (!Text)
    return true;
  // An #include would land in the outer file. Both compilers declare printf.
  std::erase(Change.Includes, "stdio.h");
  return Change.Includes.empty() && all_of(Change.Edits, [&](Edit &Part) {
           return moveToOrigin(Part, *Text) &&
                  Part.Path == Change.Edits.front().Path;
         });
}

void moveToOrigin(Finding &Fault, const FileSystem &Files) {
  bool IsEmbedded = embeddedAt(Fault.Where.Path, Files) != nullptr;
  auto &[Begin, End] = Fault.Range;
  const std::string &Path = Fault.Where.Path;
  End = originOf({Path, End.Line, End.Column}, Files, End != Begin).position();
  Begin = originOf({Path, Begin.Line, Begin.Column}, Files).position();
  Fault.Where = originOf(Fault.Where, Files);
  if (IsEmbedded && Fault.ShownBy)
    Fault.ShownBy->Source = Fault.Where.Path;
  for (Location &Where : Fault.MacroLines)
    Where = originOf(Where, Files);
  for (Note &Extra : Fault.Notes)
    Extra.Where = originOf(Extra.Where, Files);
  // The range may have come from several places.
  if (IsEmbedded &&
      (Fault.Where.position() < Begin || End < Fault.Where.position()))
    Begin = End = Fault.Where.position();
  for (Fix &Change : std::exchange(Fault.Fixes, {}))
    if (moveToOrigin(Change, Files))
      Fault.Fixes.push_back(std::move(Change));
}

} // namespace cudalint
