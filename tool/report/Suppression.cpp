#include "tool/report/Suppression.h"

#include "checks/Catalogue.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {
namespace {

struct Comment {
  Location Where;
  unsigned FirstLine, LastLine;
  /// The text in parentheses, or "*".
  std::string Checks;
  bool Used = false;

  bool names(StringRef Check) const {
    return matchGlobs(Checks, Check) == true;
  }
};

std::vector<Comment> readComments(const std::string &Path,
                                  const SourceLines &Sources) {
  std::vector<Comment> Found, Open;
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

} // namespace

void applyNolint(
    Report &Outcome,
    const std::map<std::string, std::set<std::string>> &ChecksRun) {
  std::map<std::string, std::vector<Comment>> Read;
  auto CommentsIn = [&](const std::string &Path) -> std::vector<Comment> & {
    if (!Read.contains(Path))
      Read[Path] = readComments(Path, Outcome.Texts);
    return Read[Path];
  };
  std::erase_if(Outcome.Findings, [&](const Finding &Fault) {
    bool Suppressed = false;
    for (const Location &Where :
         concat<const Location>(ArrayRef(Fault.Where), Fault.MacroLines))
      for (Comment &Candidate : CommentsIn(Where.Path))
        if (Candidate.FirstLine <= Where.Line &&
            Where.Line <= Candidate.LastLine && Candidate.names(Fault.Check))
          Suppressed = Candidate.Used = true;
    return Suppressed;
  });

  const Check UnusedNolint{UnusedNolintName, Severity::Warning};
  for (const auto &[Path, Ran] : ChecksRun)
    for (const Comment &Candidate : CommentsIn(Path))
      if (!Candidate.Used && StringRef(Candidate.Checks).contains("cuda-") &&
          none_of(set_difference(allCheckNames(), Ran),
                  std::bind_front(&Comment::names, &Candidate)))
        Reporter(UnusedNolint, Outcome.Findings)
            .report(Site::at(Candidate.Where), Candidate.Checks,
                    "this comment suppresses no finding of cudalint; remove "
                    "its 'cuda-' checks");
}

} // namespace cudalint
