// The unified diff that --diff prints.

#include "tool/report/Formats.h"

using namespace llvm;

namespace cudalint {
namespace {

constexpr size_t ContextLines = 3;

using Lines = std::vector<StringRef>;

struct Row {
  char Sign;
  StringRef Text;
  size_t OldLine, NewLine;
};

Lines splitLines(StringRef Text) {
  Lines Result;
  for (; !Text.empty(); Text = Text.drop_front(Result.back().size()))
    Result.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Result;
}

/// Where each line stands, by its text and that of the next.
using PairIndex =
    std::map<std::pair<StringRef, StringRef>, std::vector<size_t>>;

PairIndex::key_type pairAt(const Lines &Text, size_t At) {
  return {Text[At], At + 1 < Text.size() ? Text[At + 1] : ""};
}

/// The fewest lines to skip from \p O and \p N until two in a row agree. Fixes
/// are local, so this finds their ends.
std::pair<size_t, size_t> resynchronise(const Lines &Old, size_t O,
                                        const Lines &New, size_t N,
                                        const PairIndex &InNew) {
  std::pair Best(Old.size() - O, New.size() - N);
  for (size_t Removed = 0;
       O + Removed < Old.size() && Removed < Best.first + Best.second;
       ++Removed) {
    auto Same = InNew.find(pairAt(Old, O + Removed));
    if (Same == InNew.end())
      continue;
    if (auto Next = lower_bound(Same->second, N);
        Next != Same->second.end() &&
        Removed + *Next - N < Best.first + Best.second)
      Best = {Removed, *Next - N};
  }
  return Best;
}

std::vector<Row> compare(const Lines &Old, const Lines &New) {
  PairIndex InNew;
  for (size_t N = 0; N < New.size(); ++N)
    InNew[pairAt(New, N)].push_back(N);
  std::vector<Row> Rows;
  for (size_t O = 0, N = 0; O < Old.size() || N < New.size();) {
    if (O < Old.size() && N < New.size() && Old[O] == New[N]) {
      Rows.push_back({' ', Old[O], O + 1, N + 1});
      ++O, ++N;
      continue;
    }
    auto [Removed, Added] = resynchronise(Old, O, New, N, InNew);
    for (; Removed; --Removed, ++O)
      Rows.push_back({'-', Old[O], O + 1, N + 1});
    for (; Added; --Added, ++N)
      Rows.push_back({'+', New[N], O + 1, N + 1});
  }
  return Rows;
}

void writeHunk(ArrayRef<Row> Rows, raw_ostream &Out) {
  auto Without = [&](char Sign) {
    return Rows.size() - std::ranges::count(Rows, Sign, &Row::Sign);
  };
  Out << "@@ -" << Rows[0].OldLine << ',' << Without('+') << " +"
      << Rows[0].NewLine << ',' << Without('-') << " @@\n";
  for (const Row &Line : Rows)
    Out << Line.Sign << Line.Text
        << (Line.Text.ends_with("\n") ? ""
                                      : "\n\\ No newline at end of file\n");
}

/// In git's quoting, where the name needs it.
void writeName(StringRef Side, StringRef Path, raw_ostream &Out) {
  if (Path.find_first_of("\"\\\t\n\r") == StringRef::npos)
    Out << Side << Path << (Path.contains(' ') ? "\t\n" : "\n");
  else
    (Out << '"' << Side).write_escaped(Path) << "\"\n";
}

} // namespace

void writeDiff(StringRef Path, StringRef Old, StringRef New, raw_ostream &Out) {
  writeName("a/", Path.ltrim('/'), Out << "--- ");
  writeName("b/", Path.ltrim('/'), Out << "+++ ");
  std::vector<Row> Rows = compare(splitLines(Old), splitLines(New));
  for (size_t First = 0; First < Rows.size(); ++First) {
    if (Rows[First].Sign == ' ')
      continue;
    size_t Last = First;
    for (size_t I = First; I < Rows.size() && I <= Last + 2 * ContextLines + 1;
         ++I)
      if (Rows[I].Sign != ' ')
        Last = I;
    size_t Begin = First - std::min(First, ContextLines);
    writeHunk(
        ArrayRef(Rows).slice(Begin).take_front(Last + 1 + ContextLines - Begin),
        Out);
    First = Last;
  }
}

} // namespace cudalint
