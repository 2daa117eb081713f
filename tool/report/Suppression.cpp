#include "tool/report/Suppression.h"

#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

std::vector<Suppressions::Comment> &
Suppressions::commentsIn(const std::string &Path) {
  auto [Entry, IsNew] = Comments.try_emplace(Path);
  std::vector<Comment> &Found = Entry->second;
  if (!IsNew)
    return Found;
  std::vector<Comment> Open;
  unsigned Number = 0;
  for (StringRef Line : Sources.lines(Path)) {
    ++Number;
    for (size_t At = Line.find("NOLINT"); At != StringRef::npos;
         At = Line.find("NOLINT", At + 1)) {
      StringRef Word = Line.substr(At).take_while(isAlpha);
      StringRef Rest = Line.substr(At + Word.size());
      bool Listed = Rest.starts_with("(") && Rest.contains(')');
      Comment Next{{Path, Number, static_cast<unsigned>(At + 1)},
                   Number,
                   Number,
                   Listed ? Rest.slice(1, Rest.find(')')).str() : "*"};
      if (Word == "NOLINT") {
        Found.push_back(Next);
      } else if (Word == "NOLINTNEXTLINE") {
        Next.FirstLine = ++Next.LastLine;
        Found.push_back(Next);
      } else if (Word == "NOLINTBEGIN") {
        Open.push_back(Next);
      } else if (Word == "NOLINTEND" && !Open.empty() &&
                 Open.back().Checks == Next.Checks) {
        Found.push_back(Open.back());
        Found.back().LastLine = Number;
        Open.pop_back();
      }
    }
  }
  return Found;
}

bool Suppressions::suppresses(const Finding &Fault) {
  auto IsSuppressedAt = [&](const Location &Where) {
    return any_of(commentsIn(Where.Path), [&](const Comment &Candidate) {
      return Candidate.FirstLine <= Where.Line &&
             Where.Line <= Candidate.LastLine &&
             matchGlobs(Candidate.Checks, Fault.Check).value_or(false);
    });
  };
  return IsSuppressedAt(Fault.Where) ||
         any_of(Fault.MacroLines, IsSuppressedAt);
}

} // namespace cudalint
