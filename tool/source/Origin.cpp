#include "tool/source/Origin.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {

Location originOf(Location Where, const FileSystem &Files, bool IsEnd) {
  for (auto Text = Files.buffer(Where.Path); Text && Text->Outer;
       Text = Text->Outer)
    Where = Text->Outer->locate(
        Text->outerOffset(Text->offsetOf(Where.position()), IsEnd));
  return Where;
}

/// Returns false if the edit would need escapes, or would touch any.
static bool moveToOrigin(Edit &Change, const FileSystem &Files) {
  for (auto Text = Files.buffer(Change.Path); Text && Text->Outer;
       Text = Text->Outer) {
    const Source &Outer = *Text->Outer;
    size_t Begin = Text->outerOffset(Change.Offset);
    if (Change.Text.find_first_of("\n\"'\\") != std::string::npos ||
        Outer.Bytes.compare(Begin, Change.Length, Text->Bytes, Change.Offset,
                            Change.Length) != 0)
      return false;
    Change.Path = Outer.Path;
    Change.FileHash = xxh3_64bits(Outer.Bytes);
    Change.Offset = Begin;
  }
  return true;
}

void moveToOrigin(Finding &Fault, const FileSystem &Files) {
  auto &[Begin, End] = Fault.Range;
  const std::string &Path = Fault.Where.Path;
  End = originOf({Path, End.Line, End.Column}, Files, End != Begin).position();
  Begin = originOf({Path, Begin.Line, Begin.Column}, Files).position();
  Fault.Where = originOf(Fault.Where, Files);
  for (Location &Where : Fault.MacroLines)
    Where = originOf(Where, Files);
  for (Note &Extra : Fault.Notes)
    Extra.Where = originOf(Extra.Where, Files);
  for (Fix &Change : std::exchange(Fault.Fixes, {})) {
    std::string Edited = Change.Edits.front().Path;
    // An #include would land in the outer file.
    if (all_of(Change.Edits,
               [&](Edit &Part) { return moveToOrigin(Part, Files); }) &&
        (Change.Includes.empty() || Change.Edits.front().Path == Edited))
      Fault.Fixes.push_back(std::move(Change));
  }
}

} // namespace cudalint
