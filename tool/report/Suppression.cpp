#include "tool/report/Suppression.h"

#include "checks/Catalogue.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace cudalint {
namespace {

struct Comment {
  Location Where;
  /// Which of the four it is.
  StringRef Word;
  /// The text in parentheses.
  std::optional<StringRef> List;
  /// What it covers.
  Position First, Last;
  bool Used = false;

  std::vector<StringRef> globs() const {
    std::vector<StringRef> Globs;
    for (StringRef Glob : llvm::split(List.value_or("*"), ','))
      Globs.push_back(Glob.trim());
    return Globs;
  }

  bool closes(const Comment &Begin) const {
    return List.has_value() == Begin.List.has_value() &&
           globs() == Begin.globs();
  }

  /// Only `*` is special, so a negative glob matches nothing.
  bool names(StringRef Check) const {
    return any_of(globs(), [&](StringRef Glob) {
      return Glob.find_first_of("?[\\") == StringRef::npos &&
             cantFail(GlobPattern::create(Glob)).match(Check);
    });
  }
};

struct Comments {
  std::vector<Comment> OnLines, Blocks, Unmatched;

  Comments(const std::string &Path, const SourceLines &Sources) {
    std::vector<Comment> Open;
    for (unsigned Number = 0; StringRef Line : Sources.lines(Path)) {
      ++Number;
      size_t End = 0, Closable = Line.rfind(')') + 1;
      for (size_t At = 0; (At = Line.find("NOLINT", End)) != StringRef::npos;) {
        Comment Next{{Path, Number, static_cast<unsigned>(At + 1)},
                     Line.substr(At).take_while(isAlpha)};
        End = At + Next.Word.size();
        if (!is_contained(
                {"NOLINT", "NOLINTNEXTLINE", "NOLINTBEGIN", "NOLINTEND"},
                Next.Word))
          continue;
        if (End < Closable && Line[End] == '(') {
          Next.List = Line.slice(End + 1, Line.find(')', End));
          End += Next.List->size();
        }
        add(std::move(Next), Open);
      }
    }
    append_range(Unmatched, Open);
  }

private:
  void add(Comment Next, std::vector<Comment> &Open) {
    if (Next.Word == "NOLINTBEGIN") {
      Next.First = Next.Where.position();
      Open.push_back(std::move(Next));
    } else if (Next.Word != "NOLINTEND") {
      unsigned Line = Next.Where.Line + (Next.Word == "NOLINTNEXTLINE");
      Next.First = {Line, 0};
      Next.Last = {Line + 1, 0};
      OnLines.push_back(std::move(Next));
    } else if (!Open.empty() && Next.closes(Open.back())) {
      Open.back().Last = Next.Where.position();
      Blocks.push_back(std::move(Open.back()));
      Open.pop_back();
    } else {
      Unmatched.push_back(std::move(Next));
    }
  }
};

/// One check's places in one file, in order, each with its finding.
using Places = std::multimap<Position, const Finding *>;

/// Adds the findings that \p Candidates cover to \p Suppressed. Each place is
/// visited once, however deep the blocks nest.
void suppress(std::vector<Comment> &Candidates, StringRef Check,
              const Places &All, DenseSet<const Finding *> &Suppressed) {
  Places Left = All;
  for (Comment &Next : Candidates) {
    if (All.lower_bound(Next.First) == All.lower_bound(Next.Last) ||
        !Next.names(Check))
      continue;
    Next.Used = true;
    auto Covered =
        make_range(Left.lower_bound(Next.First), Left.lower_bound(Next.Last));
    Suppressed.insert_range(make_second_range(Covered));
    Left.erase(Covered.begin(), Covered.end());
  }
}

const Check CommentChecks[] = {
    {.Name = "cuda-unused-nolint",
     .Level = Severity::Warning,
     .Page =
         "# cuda-unused-nolint\n\n"
         "A NOLINT comment that suppresses nothing.\n\n"
         "Remove the `cuda-` checks from its list, or it will hide the next "
         "fault in that place. `--report-unused-nolint` asks for these "
         "findings.\n"},
    {.Name = "clang-tidy-nolint",
     .Level = Severity::Error,
     .Page = "# clang-tidy-nolint\n\n"
             "A NOLINTBEGIN or NOLINTEND comment that lacks its partner.\n\n"
             "It suppresses nothing. Both ends of a block must list the same "
             "checks in the same order, and an inner block must end first.\n"}};
const Check &UnusedNolint = CommentChecks[0],
            &UnmatchedNolint = CommentChecks[1];

} // namespace

std::span<const Check> commentChecks() { return CommentChecks; }

void applyNolint(
    Report &Outcome,
    const std::map<std::string, std::set<std::string>> &ChecksRun) {
  std::map<std::string, Comments> Read;
  auto CommentsIn = [&](const std::string &Path) -> Comments & {
    return Read.try_emplace(Path, Path, Outcome.Texts).first->second;
  };
  std::map<std::pair<std::string, std::string>, Places> ByFileAndCheck;
  for (const Finding &Fault : Outcome.Findings)
    for (const Location &Where :
         concat<const Location>(ArrayRef(Fault.Where), Fault.MacroLines))
      ByFileAndCheck[{Where.Path, Fault.Check}].emplace(Where.position(),
                                                        &Fault);

  DenseSet<const Finding *> Suppressed;
  for (const auto &[Key, All] : ByFileAndCheck)
    suppress(CommentsIn(Key.first).OnLines, Key.second, All, Suppressed);
  // clang-tidy reads a file's blocks only for a finding that is still there.
  std::set<std::string> WithBlocksRead;
  for (const auto &[Key, All] : ByFileAndCheck)
    if (any_of(All, [&](const auto &Place) {
          return !Suppressed.contains(Place.second);
        }))
      WithBlocksRead.insert(Key.first);
  for (const auto &[Key, All] : ByFileAndCheck)
    suppress(CommentsIn(Key.first).Blocks, Key.second, All, Suppressed);
  std::vector<Finding> Left;
  for (Finding &Fault : Outcome.Findings)
    if (!Suppressed.contains(&Fault))
      Left.push_back(std::move(Fault));
  Outcome.Findings = std::move(Left);

  for (const std::string &Path : WithBlocksRead)
    for (const Comment &Stray : CommentsIn(Path).Unmatched)
      Reporter(UnmatchedNolint, Outcome.Findings)
          .report(Site::at(Stray.Where), Stray.Word.str(),
                  Stray.Word == "NOLINTEND"
                      ? "unmatched 'NOLINTEND' comment without a previous "
                        "'NOLINTBEGIN' comment"
                      : "unmatched 'NOLINTBEGIN' comment without a subsequent "
                        "'NOLINTEND' comment");
  for (const auto &[Path, Ran] : ChecksRun) {
    std::set<std::string> NotRun = set_difference(allCheckNames(), Ran);
    Comments &InFile = CommentsIn(Path);
    for (const Comment &Next :
         concat<const Comment>(InFile.OnLines, InFile.Blocks))
      if (StringRef List = Next.List.value_or("");
          !Next.Used && List.contains("cuda-") &&
          none_of(NotRun, std::bind_front(&Comment::names, &Next)))
        Reporter(UnusedNolint, Outcome.Findings)
            .report(Site::at(Next.Where), List.str(),
                    "this comment suppresses no finding of cudalint; remove "
                    "its 'cuda-' checks");
  }
}

} // namespace cudalint
