// clang-tidy's NOLINT, NOLINTNEXTLINE and NOLINTBEGIN/NOLINTEND. Its own
// handler needs a live parse, and findings are merged after theirs have ended.
#pragma once

#include "checks/Finding.h"
#include "tool/report/SourceLines.h"

namespace cudalint {

class Suppressions {
public:
  explicit Suppressions(SourceLines &Sources) : Sources(Sources) {}

  bool suppresses(const Finding &Fault);

private:
  struct Comment {
    Location Where;
    unsigned FirstLine, LastLine;
    /// The text in parentheses, or "*".
    std::string Checks;
  };

  std::vector<Comment> &commentsIn(const std::string &Path);

  SourceLines &Sources;
  llvm::StringMap<std::vector<Comment>> Comments;
};

} // namespace cudalint
