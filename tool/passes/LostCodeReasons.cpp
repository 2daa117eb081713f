#include "tool/passes/LostCodeReasons.h"

#include "analysis/NameGuesses.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

constexpr const char *HowToDefine =
    " with -- -D, or as 'defines' in .cudalint.yaml";

std::string adviseOnToolkit(const ArchSet &Archs, const Toolkit &Kit) {
  if (Archs.empty() || !common(Archs, Kit.archs()).empty())
    return "";
  return "; CUDA " + Kit.Release.str() + " cannot build " +
         describeArchs(Archs) +
         ": give a toolkit that can with --cuda-path, or choose others with "
         "--arch";
}

/// The names that the last conditional before \p Where tests.
static std::string namesTestedAt(const Location &Where,
                                 const FileSystem &Files) {
  std::optional<FileSystem::Text> File =
      expectedToOptional(Files.open(Where.Path));
  if (!File)
    return "";
  SourceScan Scan = scanSource((*File)->Bytes);
  auto Next = Scan.Branches.upper_bound((*File)->offsetOf(Where.position()));
  return Next == Scan.Branches.begin()
             ? ""
             : llvm::join(Scan.Conditionals[std::prev(Next)->second], "', '");
}

std::string explainLoss(const LostCode &Lost, const PassSummary &Summary,
                        const LintContext &Run) {
  std::string Text = "code was lost to the parser at " +
                     Run.describe(Lost.At.Where) + ": " + Lost.Message;
  if (std::string Advice = adviseOnToolkit(Summary.Archs, Run.Machine.Kit);
      !Advice.empty() && !Summary.ForHost)
    return Text + Advice;
  if (Lost.What == ErrorKind::Directive && !Lost.InLibrary)
    if (std::string Names = namesTestedAt(Lost.At.Where, Run.Files);
        !Names.empty())
      return "the #error at " + Run.describe(Lost.At.Where) + " (" +
             Lost.Message + ") depends on '" + Names +
             "'; set what the build sets" + HowToDefine;
  if (Lost.What == ErrorKind::Undeclared && guess::mayBeBuildMacro(Lost.Name))
    return Text + "; if it is a macro of the build's, set it" + HowToDefine;
  return Text;
}

} // namespace cudalint
