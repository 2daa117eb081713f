#include "tool/linter/OtherCallers.h"

using namespace llvm;

namespace cudalint {
namespace {

/// Past either of these, a finding stands: the files that name one function,
/// and the length of a chain of files.
constexpr size_t MaxCallerFiles = 32, MaxChain = 4;

class CallerSearch {
public:
  CallerSearch(Project &Sources, const std::string &File,
               Schedule::BatchRunner RunBatch)
      : Sources(Sources), RunBatch(RunBatch) {
    for (const std::string &Path : Sources.sourcesAround({File}))
      if (std::optional<Unit> Made = expectedToOptional(Sources.unitFor(Path)))
        Units.push_back(std::move(*Made));
  }

  /// Whether \p Function is called, and only after a test of the GPU.
  bool isTested(const std::string &Function, size_t Depth = 1) {
    auto [Known, IsNew] = Ways.try_emplace(Function);
    if (IsNew)
      Known->second = waysTo(Function);
    return !Known->second.IsCertain &&
           all_of(Known->second.Entries, [&](const std::string &Caller) {
             return Depth < MaxChain && isTested(Caller, Depth + 1);
           });
  }

private:
  UntestedWays waysTo(const std::string &Function) {
    StringRef Name = StringRef(Function).substr(Function.rfind(':') + 1);
    auto Names = [&](const std::string &Path) {
      return Sources.scan(Path).hasName(Name);
    };
    std::vector<Unit> Candidates;
    for (const Unit &File : Units)
      if (Names(File.Path) || any_of(File.Includes, Names)) {
        Candidates.push_back(File);
        Candidates.back().NeedsParse = true;
        Candidates.back().WantsCallsOf = {Function};
      }
    if (Candidates.size() > MaxCallerFiles)
      return {.IsCertain = true};
    UntestedWays Found;
    bool IsCalled = false;
    RunBatch(to_vector_of<const Unit *>(make_pointer_range(Candidates)),
             [&](const Unit &, UnitResult Result) {
               IsCalled |= Result.Calls.contains(Function);
               Found.add(Result.Calls[Function]);
               Found.IsCertain |= Result.State == Status::Failed;
             });
    Found.IsCertain |= !IsCalled;
    return Found;
  }

  Project &Sources;
  Schedule::BatchRunner RunBatch;
  std::vector<Unit> Units;
  std::map<std::string, UntestedWays> Ways;
};

} // namespace

void dropTestedElsewhere(std::map<std::string, UnitResult> &Results,
                         Project &Sources, Schedule::BatchRunner RunBatch) {
  std::map<std::string, CallerSearch> ByRoot;
  for (auto &[File, Result] : Results)
    std::erase_if(Result.Findings, [&](const Finding &Fault) {
      return !Fault.UnlessCallersTest.empty() &&
             all_of(Fault.UnlessCallersTest, [&](const std::string &Function) {
               return ByRoot
                   .try_emplace(Sources.rootOf(File), Sources, File, RunBatch)
                   .first->second.isTested(Function);
             });
    });
}

} // namespace cudalint
