#include "tool/report/Suppression.h"

#include "checks/Catalogue.h"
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

std::vector<Finding> Suppressions::filter(std::vector<Finding> Findings) {
  std::erase_if(Findings, [&](const Finding &Fault) {
    bool Suppressed = false;
    for (const Location &Where :
         concat<const Location>(ArrayRef(Fault.Where), Fault.MacroLines))
      for (Comment &Candidate : commentsIn(Where.Path))
        if (Candidate.FirstLine <= Where.Line &&
            Where.Line <= Candidate.LastLine &&
            matchGlobs(Candidate.Checks, Fault.Check).value_or(false))
          Suppressed = Candidate.Used = true;
    return Suppressed;
  });
  return Findings;
}

std::vector<Finding> Suppressions::unused(const std::string &Path,
                                          const std::set<std::string> &Ran) {
  const Check UnusedNolint{UnusedNolintName, Severity::Warning};
  std::vector<Finding> Findings;
  for (const Comment &Candidate : commentsIn(Path)) {
    bool AllRan = all_of(allCheckNames(), [&](const std::string &Check) {
      return Ran.contains(Check) ||
             !matchGlobs(Candidate.Checks, Check).value_or(false);
    });
    if (!Candidate.Used && AllRan &&
        StringRef(Candidate.Checks).contains("cuda-"))
      Reporter(UnusedNolint, Findings)
          .report(Site::at(Candidate.Where), Candidate.Checks,
                  "this comment suppresses no finding of cudalint; remove its "
                  "'cuda-' checks");
  }
  return Findings;
}

} // namespace cudalint
