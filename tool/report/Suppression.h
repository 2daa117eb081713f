// clang-tidy's NOLINT, NOLINTNEXTLINE and NOLINTBEGIN/NOLINTEND. Its own
// handler needs a live parse, and findings are merged after theirs have ended.
#pragma once

#include "checks/Finding.h"
#include "tool/source/SourceLines.h"

namespace cudalint {

constexpr const char *UnusedNolintName = "cuda-unused-nolint";

class Suppressions {
public:
  explicit Suppressions(SourceLines &Sources) : Sources(Sources) {}

  /// Those of \p Findings that no comment suppresses.
  std::vector<Finding> filter(std::vector<Finding> Findings);

  /// A finding for each comment in \p Path that names our checks, all of which
  /// are in \p Ran, and that filter had no use for.
  std::vector<Finding> unused(const std::string &Path,
                              const std::set<std::string> &Ran);

private:
  struct Comment {
    Location Where;
    unsigned FirstLine, LastLine;
    /// The text in parentheses, or "*".
    std::string Checks;
    bool Used = false;
  };

  std::vector<Comment> &commentsIn(const std::string &Path);

  SourceLines &Sources;
  llvm::StringMap<std::vector<Comment>> Comments;
};

} // namespace cudalint
