#include "tool/passes/preamble/PreamblePlan.h"

#include "llvm/Support/xxhash.h"

#include <algorithm>

using namespace llvm;

namespace cudalint {

/// Two names that share a hash can only make a plan more careful.
static uint64_t entryFor(StringRef Name, unsigned Step) {
  return (xxh3_64bits(Name) & ~uint64_t(MaxSteps)) | Step;
}

void NameTable::add(StringRef Name, unsigned Step) {
  Entries.push_back(entryFor(Name, Step));
}

void NameTable::sort() { std::ranges::sort(Entries); }

unsigned NameTable::firstAfter(StringRef Name, unsigned Position) const {
  uint64_t Before = entryFor(Name, Position);
  auto Next = std::ranges::upper_bound(Entries, Before);
  return Next != Entries.end() && (*Next ^ Before) <= MaxSteps
             ? *Next & MaxSteps
             : NoStep;
}

PreamblePlan planPreamble(const UserTrace &User, const LibraryTrace &Libraries,
                          unsigned Limit) {
  unsigned Count =
      std::min<size_t>({Limit, User.Headers.size(), Libraries.FirstUnfit - 1});
  for (const auto &[Name, Position] : User.FirstMentions)
    if (Position < Count)
      Count = std::min(Count, Libraries.Changes.firstAfter(Name, Position) - 1);

  PreamblePlan Steps(Count);
  for (unsigned I = 0; I < Count; ++I)
    Steps[I].Header = User.Headers[I];
  for (const auto &[Change, Position] : User.Macros)
    if (unsigned Reader = Libraries.Reads.firstAfter(Change.Name, Position);
        Reader <= Count)
      Steps[Reader - 1].Macros.push_back(Change);
  return Steps;
}

std::string sourceOf(ArrayRef<PreambleStep> Steps, size_t First) {
  std::set<std::string> Saved;
  std::string Text;
  for (const PreambleStep &Next : Steps) {
    for (const MacroChange &Change : Next.Macros) {
      if (Saved.insert(Change.Name).second)
        Text += "#pragma push_macro(\"" + Change.Name + "\")\n";
      Text += Change.Text + "\n";
    }
    if (&Next >= Steps.begin() + First)
      Text += "#include <" + Next.Header + ">\n";
  }
  for (const std::string &Name : Saved)
    Text += "#pragma pop_macro(\"" + Name + "\")\n";
  return Text;
}

} // namespace cudalint
