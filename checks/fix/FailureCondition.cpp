#include "checks/fix/FailureCondition.h"

#include "analysis/Syntax.h"
#include "analysis/device/Uses.h"
#include "checks/fix/MacroUse.h"
#include "checks/fix/Written.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint {
namespace {

using Tokens = SmallVector<SourceLocation>;

/// Spells a macro's test with the user's own arguments. Empty if it has parts
/// that only the macro's body spells. \p Operands gets the user's parts.
std::string spellTest(Pass &P, const Expr *Test, bool Negated,
                      CharSourceRange Invocation, Tokens &Operands) {
  Test = Test->IgnoreImplicit();
  CharSourceRange Written = writtenRange(P, Test->getSourceRange());
  if (Written.isValid() && Written.getBegin() != Invocation.getBegin()) {
    Operands.push_back(Test->getBeginLoc());
    return Negated ? "!" + operandText(P, Test) : textOf(P, Test).str();
  }
  if (const auto *Parentheses = dyn_cast<ParenExpr>(Test))
    return spellTest(P, Parentheses->getSubExpr(), Negated, Invocation,
                     Operands);
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot)
    return spellTest(P, Not->getSubExpr(), !Negated, Invocation, Operands);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Test);
      Cast && Cast->getType()->isBooleanType())
    return spellTest(P, Cast->getSubExpr(), Negated, Invocation, Operands);
  // The hint takes an integer, so it makes 0.5 false.
  if (const auto *Hint = dyn_cast<CallExpr>(Test);
      Hint && Hint->getBuiltinCallee() == Builtin::BI__builtin_expect &&
      !Hint->getArg(0)->IgnoreImpCasts()->getType()->isFloatingType())
    return spellTest(P, Hint->getArg(0), Negated, Invocation, Operands);
  const auto *Comparison = dyn_cast<BinaryOperator>(Test);
  if (!Comparison || !Comparison->isComparisonOp())
    return "";
  auto Spell = [&](const Expr *Side) {
    Side = Side->IgnoreParenImpCasts();
    Operands.push_back(Side->getBeginLoc());
    return operandText(P, Side);
  };
  std::string Left = Spell(Comparison->getLHS());
  std::string Right = Spell(Comparison->getRHS());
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

/// Whether a statement of \p Block does no more than build or print a message.
bool onlyPrepares(const Pass &P, const Stmt *Statement, const Stmt *Block) {
  auto IsOwn = [&](const ValueDecl *Named) {
    return llvm::any_of(Block->children(), [&](const Stmt *Child) {
      return llvm::is_contained(variablesIn(Child), Named);
    });
  };
  return !anyNode(Statement, [&](const Stmt *Node) {
    if (const Expr *Changed = modifiedBy(Node);
        Changed && !isa<CallExpr>(Node) && !IsOwn(namedDecl(Changed)))
      return true;
    // A call that returns nothing is there for its effect.
    const auto *Call = dyn_cast<CallExpr>(Node);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, AsmStmt>(Node) ||
           (Callee && P.isUserCode(Callee->getLocation()) &&
            (Node == Statement || Callee->getReturnType()->isVoidType()));
  });
}

std::string conditionInTree(Pass &P, const StatementSite &Site,
                            Tokens &Operands) {
  std::string Condition = "true";
  bool Tested = false;
  for (auto [Node, Next] : llvm::zip(Site.Path, llvm::drop_begin(Site.Path))) {
    if (const auto *If = dyn_cast<IfStmt>(Node)) {
      bool InThen = Next == If->getThen();
      if (std::exchange(Tested, true) || If->getInit() ||
          If->getConditionVariable() || Next == If->getCond() ||
          !isEmpty(InThen ? If->getElse() : If->getThen()))
        return "";
      Condition = spellTest(P, If->getCond(), !InThen, Site.Range, Operands);
    } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
      if (Next != Do->getBody() || constantOf(Do->getCond(), P.ast()) != 0)
        return "";
    } else if (isa<CompoundStmt>(Node)) {
      for (const Stmt *Other : Node->children())
        if (Other != Next && !isEmpty(Other) &&
            !(Tested && onlyPrepares(P, Other, Node)))
          return "";
    } else if (!isa<ParenExpr, ExprWithCleanups>(Node)) {
      return "";
    }
  }
  return Condition == "!false" || Condition == "!0" ? "true" : Condition;
}

/// A macro's body up to the end of the condition of its last `if`.
Words testOf(const MacroDefinition &Macro) {
  size_t End = 0;
  int Depth = 0;
  bool IsOpen = false;
  for (auto [At, Each] : llvm::enumerate(Macro.Body)) {
    Depth += Each.nesting();
    if (IsOpen && Depth == 0)
      End = At + 1;
    IsOpen = Each.Text == "if" || (IsOpen && Depth > 0);
  }
  return Macro.Body.take_front(End).drop_while(
      [](const Word &Each) { return Each.isAny({"do", "{"}); });
}

/// The macros that a failure comes through, under all their definitions.
struct FailingMacros {
  bool neverReturns(StringRef Name) const {
    auto IsIn = [&](const DeclContext *Scope) {
      return llvm::any_of(
          Scope->getRedeclContext()->lookup(&P.ast().Idents.get(Name)),
          [](const NamedDecl *Found) {
            const FunctionDecl *Function = Found->getAsFunction();
            return Function && Function->isNoReturn();
          });
    };
    return isOneOf(Name, {"throw", "abort", "exit", "terminate", "__trap"}) ||
           IsIn(P.ast().getTranslationUnitDecl()) ||
           (Failure.Target && IsIn(Failure.Target->getDeclContext()));
  }

  /// Whether it fails once its test has held, and goes no other way.
  bool fails(const MacroDefinition &Macro, StringRef Name) const {
    Words Test = testOf(Macro), Body = Macro.Body;
    if (!Test.empty())
      Body = Words(Test.end(), Body.end());
    for (auto [At, Each] : llvm::enumerate(Body)) {
      if (Each.isAny({"return", "break", "continue", "goto", "else", "for", "?",
                      "&&", "||"}) ||
          (Each.Text == "while" && !endsSingleRun(Body.drop_front(At))))
        return false;
      if (Each.isName() &&
          (neverReturns(Each.Text) || (!Test.empty() && Each.Text != Name &&
                                       Through.names().contains(Each.Text))))
        return true;
    }
    return false;
  }

  /// Whether each definition of a macro is true just when its argument is, as
  /// with `UNLIKELY`.
  bool isHint(StringRef Name) const {
    const Builds &Others = buildsOf(P);
    return !Others.anyDefinitionBehind(Name, [&](const MacroDefinition &Macro) {
      std::string Rest;
      for (const Word &Part : Macro.Body)
        if (!Part.isAny({"(", ")", "__builtin_expect", "bool"}) &&
            !llvm::is_contained(Macro.Parameters, Part.Text) &&
            Others.definitionsOf(Part.Text).empty())
          Rest += Part.Text;
      static const llvm::Regex Harmless(
          "^(!!|static_cast<>|,([01]L?|true|false))*$");
      return !Harmless.match(Rest);
    });
  }

  /// Whether a further macro may add a statement, or a part of the test.
  bool hasVaryingPart(const MacroDefinition &Macro) const {
    Words Test = testOf(Macro);
    int Depth = 0;
    bool IsFailing = false;
    return llvm::any_of(Macro.Body, [&](const Word &Each) {
      Depth += Each.nesting();
      IsFailing |= Each.Text == "throw" || Through.names().contains(Each.Text);
      bool IsInTest = !Test.empty() && &Each < Test.end();
      return !IsFailing && buildsOf(P).varies(Each.Text) &&
             (IsInTest ? (&Each)[1].Text != "(" || !isHint(Each.Text)
                       : Depth == 0);
    });
  }

  bool agrees(StringRef Name) const {
    SmallVector<MacroInFile> Defined = Through.definitionsOf(Name);
    return llvm::all_of(Defined, [&](const MacroInFile &Each) {
      const MacroDefinition &Macro = *Each.Macro, &First = *Defined[0].Macro;
      auto IsSame = [&](const Word &A, const Word &B) {
        auto Position = [](const MacroDefinition &Of, const Word &Part) {
          return llvm::find(Of.Parameters, Part.Text) - Of.Parameters.begin();
        };
        return llvm::is_contained(Macro.Parameters, A.Text)
                   ? Position(Macro, A) == Position(First, B)
                   : A.Text == B.Text;
      };
      return !buildsOf(P).mayHaveRival(Each, Failure.Loc) &&
             !hasVaryingPart(Macro) &&
             (Defined.size() == 1 ||
              (fails(Macro, Name) &&
               std::ranges::equal(testOf(Macro), testOf(First), IsSame)));
    });
  }

  Pass &P;
  const Use &Failure;
  MacroUse Through{P, Failure.Loc};
};

} // namespace

std::string failureCondition(Pass &P, const StatementSite &Site,
                             const Use &Failure) {
  Tokens Operands;
  std::string Condition = conditionInTree(P, Site, Operands);
  if (Condition.empty())
    return "";
  for (SourceLocation Loc : Operands)
    if (MacroUse(P, Loc).fateOf(Loc, Site.Range.getBegin()).Fewest == 0)
      return "";
  // Those that hold the whole statement will hold the new one too.
  MacroUse Outer(P, Site.parent()->getBeginLoc());
  FailingMacros Macros{P, Failure};
  for (StringRef Name : Macros.Through.names().keys())
    if (!Outer.names().contains(Name) && !Macros.agrees(Name))
      return "";
  return Condition;
}

} // namespace cudalint
