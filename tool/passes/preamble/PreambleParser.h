// Parses the passes of one file on preambles, which it finds in the cache or
// builds. A parse that may differ from a plain one is never handed on.
#pragma once

#include "tool/passes/LintUnit.h"
#include "tool/passes/preamble/Preamble.h"

namespace cudalint {

class PreambleParser {
public:
  PreambleParser(const LintContext &Run, const Unit &File, const ArchSet &Archs,
                 std::vector<std::string> &Trace);

  /// As cudalint::parse.
  llvm::Error parse(const ParseRequest &Request,
                    llvm::function_ref<void(Parse &)> Inspect);

private:
  /// With the number of library headers that the file named when it last fit.
  using KnownPlan = std::pair<PreamblePlan, size_t>;

  struct Attempt {
    enum { Misfit, Doubtful, Done } Outcome = Misfit;
    /// For a misfit, what the parse suggests in its place.
    std::optional<PreamblePlan> Better;
    size_t Headers = 0;
  };

  Attempt attempt(ParseRequest Request, const PreamblePlan &Steps,
                  llvm::function_ref<void(Parse &)> Inspect);
  PreamblePlan propose(ParseRequest Request);
  /// Null if it is of no use to this file, or would have to be built and may
  /// not.
  const Preamble *obtain(const ParseRequest &Request,
                         llvm::ArrayRef<PreambleStep> Steps,
                         bool MayBuild = true);
  std::shared_ptr<const Preamble> layer(const ParseRequest &Request,
                                        std::shared_ptr<const Preamble> Below,
                                        llvm::ArrayRef<PreambleStep> Steps,
                                        size_t First, bool MayBuild);
  std::optional<Preamble> load(const std::string &Key);
  bool isDoubtful(const Parse &Parsed, PassTarget Target) const;

  Cache &Shared;
  const std::string Path, FlagsKey;
  std::vector<std::string> &Trace;
  std::optional<PreamblePlan> LastPlan;
  std::shared_ptr<const Preamble> Current;
  /// The layers that are in memory, and those that were checked for shadows.
  std::map<std::string, std::weak_ptr<const Preamble>> Loaded;
  std::map<uint64_t, bool> Shadowed;
  /// The messages of errors that a plain parse has too.
  std::set<std::string> Confirmed;
};

} // namespace cudalint
