#include "analysis/device/ExecutionSpace.h"
#include "analysis/device/Uses.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {
namespace {

/// Spells a macro's test with the user's own arguments. Empty if it has parts
/// that only the macro's body spells.
std::string spellTest(const Pass &P, const Expr *Test, bool Negated,
                      CharSourceRange Invocation) {
  Test = Test->IgnoreImplicit();
  CharSourceRange Written = writtenRange(P, Test->getSourceRange());
  if (Written.isValid() && Written.getBegin() != Invocation.getBegin())
    return Negated ? "!" + operandText(P, Test) : textOf(P, Test).str();
  if (const auto *Parentheses = dyn_cast<ParenExpr>(Test))
    return spellTest(P, Parentheses->getSubExpr(), Negated, Invocation);
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot)
    return spellTest(P, Not->getSubExpr(), !Negated, Invocation);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Test);
      Cast && Cast->getType()->isBooleanType())
    return spellTest(P, Cast->getSubExpr(), Negated, Invocation);
  if (const auto *Hint = dyn_cast<CallExpr>(Test);
      Hint && Hint->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return spellTest(P, Hint->getArg(0), Negated, Invocation);
  const auto *Comparison = dyn_cast<BinaryOperator>(Test);
  if (!Comparison || !Comparison->isComparisonOp())
    return "";
  std::string Left =
      operandText(P, Comparison->getLHS()->IgnoreParenImpCasts());
  std::string Right =
      operandText(P, Comparison->getRHS()->IgnoreParenImpCasts());
  if (Left.empty() || Right.empty())
    return "";
  std::string Text =
      Left + " " + Comparison->getOpcodeStr().str() + " " + Right;
  return Negated ? "!(" + Text + ")" : Text;
}

bool isEmpty(const Stmt *Node) {
  return !Node || isa<NullStmt>(Node) ||
         (isa<CompoundStmt>(Node) && llvm::all_of(Node->children(), isEmpty));
}

/// When the statement fails: "true" if always. Empty if it does anything but
/// test and fail.
std::string failureCondition(const Pass &P, const StatementSite &Site) {
  std::string Condition = "true";
  bool Tested = false;
  for (auto [Node, Next] : llvm::zip(Site.Path, llvm::drop_begin(Site.Path))) {
    if (const auto *If = dyn_cast<IfStmt>(Node)) {
      bool InThen = Next == If->getThen();
      if (std::exchange(Tested, true) || If->getInit() ||
          If->getConditionVariable() || Next == If->getCond() ||
          !isEmpty(InThen ? If->getElse() : If->getThen()))
        return "";
      Condition = spellTest(P, If->getCond(), !InThen, Site.Range);
    } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
      if (Next != Do->getBody())
        return "";
    } else if (isa<CompoundStmt>(Node)) {
      // Past the test, other statements only prepare the exception.
      if (!Tested && llvm::any_of(Node->children(), [&](const Stmt *Other) {
            return Other != Next && !isEmpty(Other);
          }))
        return "";
    } else if (!isa<ParenExpr, ExprWithCleanups>(Node)) {
      return "";
    }
  }
  return Condition == "!false" || Condition == "!0" ? "true" : Condition;
}

/// The first string in the statement that is not part of the condition.
std::string messageOf(const Pass &P, const StatementSite &Site,
                      StringRef Condition) {
  std::string Text = textOf(P, Site.Range).str(), Message;
  Lexer Raw(Site.Range.getBegin(), P.ast().getLangOpts(), Text.data(),
            Text.data(), Text.data() + Text.size());
  Token Next;
  do {
    Raw.LexFromRawLexer(Next);
    StringRef Literal = Next.is(tok::string_literal)
                            ? StringRef(Next.getLiteralData(), Next.getLength())
                            : "";
    if (!Literal.empty() && !Condition.contains(Literal))
      Message += (Message.empty() ? "" : " ") + Literal.str();
    else if (!Message.empty())
      break;
  } while (Next.isNot(tok::eof));
  return Message;
}

void indent(std::vector<std::string> &Lines, const std::string &Opening) {
  for (std::string &Line : Lines)
    Line.insert(0, "\t");
  Lines.insert(Lines.begin(), Opening);
  Lines.emplace_back("}");
}

bool tryTrap(const Pass &P, Finding &Fault, const FunctionDecl &In,
             const Use &Failure) {
  std::optional<StatementSite> Site =
      statementAround(P, In.getBody(), Failure.Node);
  if (const FunctionDecl *Pattern = In.getTemplateInstantiationPattern();
      !Site && Pattern)
    Site = statementAround(P, Pattern->getBody(), Failure.Node);
  std::string Condition = Site ? failureCondition(P, *Site) : "";
  bool KeepsException = !isDeviceOnly(executionSpace(In));
  // A directive cannot stand in a macro's argument.
  if (Condition.empty() ||
      (KeepsException && Site->Parent->getBeginLoc().isMacroID()))
    return false;

  std::string Message = messageOf(P, *Site, Condition);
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
  StringRef Start = P.sources().getCharacterData(Range.getBegin());
  StringRef After = Start.substr(textOf(P, Range).size()).ltrim(" \t");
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
  Builder.include("stdio.h");
  return Builder.offer(Fault);
}

} // namespace

void offerTrap(const Pass &P, Finding &Fault, const FunctionDecl &In,
               const Use &Failure) {
  if (Failure.What == Use::Try || !tryTrap(P, Fault, In, Failure))
    Fault.advise(
        "on the device, report the failure through a status or with "
        "printf and __trap(); #ifndef __CUDA_ARCH__ keeps code for the host");
}

} // namespace cudalint
