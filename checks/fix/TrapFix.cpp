// Replaces a failure that device code cannot have with a message and a trap.
#include "analysis/device/ExecutionSpace.h"
#include "analysis/device/Uses.h"
#include "checks/fix/Builds.h"
#include "checks/fix/FailureCondition.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

/// The first string in the statement that is not part of the condition.
std::string messageOf(Words Statement, StringRef Condition) {
  std::string Message;
  for (const Word &Each : Statement)
    if (Each.Kind == tok::string_literal && !Condition.contains(Each.Text))
      Message += (Message.empty() ? "" : " ") + Each.Text.str();
    else if (!Message.empty())
      break;
  return Message;
}

/// Whether some build compiles the function for the host. A macro or a
/// directive may be what makes it __device__.
bool mayRunOnHost(Pass &P, const FunctionDecl &Function) {
  const SourceManager &Sources = P.sources();
  return !isDeviceOnly(executionSpace(Function)) ||
         llvm::any_of(Function.attrs(), [&](const Attr *Space) {
           SourceLocation Loc = Sources.getExpansionLoc(Space->getLocation());
           const Builds &Others = buildsOf(P);
           return isa<AnnotateAttr>(Space) && P.isUserCode(Loc) &&
                  !Space->isInherited() &&
                  (Others.varies(
                       Others.wordsOf(CharSourceRange::getTokenRange(Loc))) ||
                   !Others.isBuiltWith(Loc, Function.getLocation()));
         });
}

void indent(std::vector<std::string> &Lines, const std::string &Opening) {
  for (std::string &Line : Lines)
    Line.insert(0, "\t");
  Lines.insert(Lines.begin(), Opening);
  Lines.emplace_back("}");
}

bool tryTrap(Pass &P, Finding &Fault, const FunctionDecl &In,
             const Use &Failure) {
  std::optional<StatementSite> Site =
      statementAround(P, In.getBody(), Failure.Node);
  if (const FunctionDecl *Pattern = In.getTemplateInstantiationPattern();
      !Site && Pattern)
    Site = statementAround(P, Pattern->getBody(), Failure.Node);
  // A handler would have caught the exception.
  if (!Site || !hasFixedEnd(P, *Site) ||
      llvm::any_of(Site->Ancestors, llvm::IsaPred<CXXTryStmt>))
    return false;
  Words Statement = buildsOf(P).wordsOf(Site->Range);
  std::string Condition = failureCondition(P, *Site, Failure);
  bool KeepsException = mayRunOnHost(P, In);
  // A directive cannot stand in a macro's argument.
  if (Condition.empty() || llvm::any_of(Statement, std::mem_fn(&Word::Line)) ||
      (KeepsException && Site->isInMacroArgument()))
    return false;

  std::string Message = messageOf(Statement, Condition);
  std::vector<std::string> Lines{
      Message.empty() ? R"(printf("%s:%d: failed\n", __FILE__, __LINE__);)"
                      : R"(printf("%s\n", )" + Message + ");",
      "__trap();"};
  if (Condition != "true")
    indent(Lines, "if (" + Condition + ") {");
  if (KeepsException) {
    Lines.insert(Lines.begin(), "#ifdef __CUDA_ARCH__");
    llvm::append_values(Lines, "#else", textOf(P, Site->Range).str(), "#endif");
  }
  CharSourceRange Range = Site->Range;
  auto [File, End] = P.sources().getDecomposedLoc(Range.getEnd());
  StringRef After = P.sources().getBufferData(File).substr(End).ltrim(" \t");
  bool IsAlone = P.locate(Range.getBegin()).Column == Site->Indent.size() + 1 &&
                 (After.starts_with("\n") || After.starts_with("\r") ||
                  After.starts_with("//"));
  if (!Site->isInBlock() || (KeepsException && !IsAlone))
    indent(Lines, "{");
  std::string Text = layOut(Lines, Site->Indent, Site->Step);
  if (Text.starts_with("\n")) {
    Text.erase(0, 1);
    Range.setBegin(
        Range.getBegin().getLocWithOffset(-int(Site->Indent.size())));
  }

  FixBuilder Builder(P,
                     KeepsException ? "print a message and trap on the device"
                                    : "print a message and trap",
                     /*Safe=*/false);
  Builder.replace(Range, Text);
  Builder.needs({"printf", "__trap"}, "stdio.h", Site->Range.getBegin(), &In);
  return Builder.offer(Fault);
}

} // namespace

void offerTrap(Pass &P, Finding &Fault, const FunctionDecl &In,
               const Use &Failure) {
  if (Failure.What == Use::Try || !tryTrap(P, Fault, In, Failure))
    Fault.advise(
        "on the device, report the failure through a status or with "
        "printf and __trap(); #ifndef __CUDA_ARCH__ keeps code for the host");
}

} // namespace cudalint
