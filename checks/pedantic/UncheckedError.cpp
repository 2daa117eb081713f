#include "analysis/CrossReferences.h"
#include "analysis/NameGuesses.h"
#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "checks/Check.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Names.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint {
namespace {

/// The statements directly in \p Node, whose values nobody gets.
SmallVector<const Stmt *> statementsIn(const Stmt *Node) {
  if (const auto *Block = dyn_cast<CompoundStmt>(Node))
    return SmallVector<const Stmt *>(Block->body());
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return {If->getThen(), If->getElse()};
  if (const auto *Do = dyn_cast<DoStmt>(Node))
    return {Do->getBody()};
  const Stmt *Last = nullptr;
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchCase, LabelStmt>(Node))
    for (const Stmt *Child : Node->children())
      Last = Child;
  return {Last};
}

const CallExpr *callIn(const Stmt *Statement) {
  const auto *E = dyn_cast_or_null<Expr>(Statement);
  return E ? dyn_cast<CallExpr>(E->IgnoreImplicit()->IgnoreParens()) : nullptr;
}

/// "cudaError" or "cudaError_enum" for a call of the toolkit that returns one.
StringRef statusOf(const Pass &P, const Stmt *Node) {
  const auto *Call = dyn_cast<CallExpr>(Node);
  if (!Call || !Call->getDirectCallee() ||
      P.isUserCode(Call->getDirectCallee()->getLocation()))
    return "";
  StringRef Name = nameOf(Call->getType()->getAsTagDecl());
  return isOneOf(Name, {"cudaError", "cudaError_enum"}) ? Name : "";
}

bool readsLastError(StringRef Name) {
  return isOneOf(Name, {"cudaGetLastError", "cudaPeekAtLastError"});
}

/// A macro that the project puts around calls, as a statement of its own.
struct CheckMacro {
  SourceLocation Defined;
  int Uses = 0;
  /// Whether it jumps, and so may not fit another function.
  bool Jumps = false;
  llvm::DenseSet<const FunctionDecl *> UsedIn;
};

class Errors {
public:
  Errors(Pass &P, Reporter &Out) : P(P), Out(Out), Sources(P.sources()) {
    for (const FunctionDecl *Function : P.userFunctions())
      if (!isDeviceOnly(executionSpace(*Function)))
        Functions.push_back(Function);
    for (const FunctionDecl *Function : Functions)
      forEachNode(Function, [&](const Stmt *Node) {
        if (readsLastError(calledName(dyn_cast<Expr>(Node))))
          Readers.insert(Function->getCanonicalDecl());
      });
    References.addCallers(Readers);
    forEachStatement(&Errors::noteMacro);
    forEachStatement(&Errors::judge);
  }

private:
  void forEachStatement(void (Errors::*Visit)(const FunctionDecl &,
                                              const Stmt *)) {
    for (const FunctionDecl *Function : Functions)
      if (!isLambdaCallOperator(Function) || outermost(Function) == Function)
        forEachNode(Function, [&](const Stmt *Node) {
          for (const Stmt *Statement : statementsIn(Node))
            if (Statement)
              (this->*Visit)(*Function, Statement);
        });
  }

  void noteMacro(const FunctionDecl &In, const Stmt *Statement) {
    SourceLocation Begin = Statement->getBeginLoc();
    StringRef Name = Begin.isMacroID() ? P.macroAt(Begin) : "";
    StringRef Text = Name.empty() ? "" : textOf(P, Statement);
    // One that only passes the status on checks nothing.
    if (const CallExpr *Call = callIn(Statement);
        Call && !statusOf(P, Call).empty())
      return;
    // The call must be the macro's whole argument.
    StringRef Argument = Text.drop_front(Name.size()).trim();
    if (!Argument.consume_front("(") || !Argument.consume_back(")"))
      return;
    anyNode(Statement, [&](const Stmt *Node) {
      StringRef Status = statusOf(P, Node);
      if (Status.empty() || textOf(P, Node) != Argument.trim())
        return false;
      CheckMacro &Macro = Macros[{Status, Name}];
      Macro.Defined = Sources.getSpellingLoc(Begin);
      ++Macro.Uses;
      Macro.Jumps |=
          anyNode(Statement, llvm::IsaPred<ReturnStmt, GotoStmt>) ||
          anyNode(Statement, [&](const Stmt *Part) {
            const auto *Used = dyn_cast_or_null<VarDecl>(referencedDecl(Part));
            return Used && Used->hasLocalStorage() &&
                   !Used->getLocation().isMacroID() && !contains(Node, Part);
          });
      Macro.UsedIn.insert(&In);
      return true;
    });
  }

  /// Whether \p In after \p Loc, or else each of its callers after its call,
  /// may read the runtime's last error.
  bool isReadAfter(const Decl *In, SourceLocation Loc, int Depth = 0) const {
    if (anyNode(In->getBody(), [&](const Stmt *Node) {
          const auto *Call = dyn_cast<CallExpr>(Node);
          const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
          return Callee &&
                 (readsLastError(nameOf(Callee)) ||
                  Readers.contains(Callee->getCanonicalDecl()) ||
                  (!Callee->hasBody() && P.isUserCode(Callee->getLocation()) &&
                   guess::validates(nameOf(Callee)))) &&
                 Sources.isBeforeInTranslationUnit(Loc, Call->getBeginLoc());
        }))
      return true;
    ArrayRef<const Decl *> Callers = References.usersOf(In->getCanonicalDecl());
    return !Callers.empty() && Depth < MaxCallers &&
           llvm::all_of(
               Callers,
               [&](const Decl *Caller) {
                 return anyNode(Caller->getBody(), [&](const Stmt *Node) {
                   const ValueDecl *Named = referencedDecl(Node);
                   return Named &&
                          Named->getCanonicalDecl() == In->getCanonicalDecl() &&
                          isReadAfter(outermost(cast<FunctionDecl>(Caller)),
                                      Node->getBeginLoc(), Depth + 1);
                 });
               });
  }

  /// The most used one that fits at \p Loc, or empty.
  StringRef macroFor(StringRef Status, const FunctionDecl &In,
                     SourceLocation Loc) const {
    StringRef Best;
    int Most = 0;
    for (const auto &[Key, Macro] : Macros)
      if (Key.first == Status && Macro.Uses > Most &&
          (!Macro.Jumps ||
           (Macro.UsedIn.contains(&In) &&
            !anyNode(In.getBody(), llvm::IsaPred<LambdaExpr>))) &&
          Sources.isBeforeInTranslationUnit(Macro.Defined, Loc))
        std::tie(Best, Most) = std::tie(Key.second, Macro.Uses);
    // A macro that throws would end the program there.
    return isa<CXXDestructorDecl>(In) ? "" : Best;
  }

  void judge(const FunctionDecl &In, const Stmt *Statement) {
    const CallExpr *Call = callIn(Statement);
    if (!Call)
      return;
    bool IsLaunch = isa<CUDAKernelCallExpr>(Call);
    StringRef Status = IsLaunch ? "cudaError" : statusOf(P, Call),
              Name = calledName(Call);
    if (Status.empty() || readsLastError(Name) ||
        (Status == "cudaError" && isReadAfter(&In, Call->getEndLoc())))
      return;
    Finding &Fault = Out.report(
        P.site(Call->getBeginLoc(), Call->getSourceRange()), Name,
        IsLaunch ? "nothing reads this launch's error: if it is refused, a "
                   "later synchronisation still succeeds"
                 : "nothing reads the error that '" + Name.str() + "' returns");
    std::string Macro = macroFor(Status, In, Call->getBeginLoc()).str();
    std::optional<StatementSite> Site = statementAround(P, In.getBody(), Call);
    if (Macro.empty() || !Site || callIn(Site->statement()) != Call ||
        Site->isInMacroArgument() || !hasFixedEnd(P, *Site))
      return;
    FixBuilder Fix(P, "check it with " + Macro, /*Safe=*/false);
    if (!IsLaunch) {
      CharSourceRange Range = writtenRange(P, Call->getSourceRange());
      Fix.insert(Range.getBegin(), Macro + "(");
      Fix.insert(Range.getEnd(), ")");
    } else {
      Fix.surround(*Site, {}, {Macro + "(cudaGetLastError());"},
                   !Site->isInBlock());
    }
    // Not every macro can stand before an `else`, or take a template's comma.
    if (IsLaunch ||
        (Site->isInBlock() && !textOf(P, Call->getCallee()).contains(',')))
      Fix.offer(Fault);
  }

  static constexpr int MaxCallers = 4;

  Pass &P;
  Reporter &Out;
  const SourceManager &Sources;
  const CrossReferences &References = P.analysis<CrossReferences>();
  std::vector<const FunctionDecl *> Functions;
  /// The functions that lead to a read of the last error.
  FunctionSet Readers;
  /// By the kind of status, and name.
  std::map<std::pair<StringRef, StringRef>, CheckMacro> Macros;
};

void run(Pass &P, Reporter &Out) { const Errors Judged(P, Out); }

} // namespace

extern const Check UncheckedErrorCheck{
    .Name = "cuda-pedantic-unchecked-error",
    .Level = Severity::Warning,
    .RunsOn = Side::Host,
    .Words = {"cudamalloc", "cudamem", "cudafree", "cudalaunch", "cudastream",
              "cudaevent", "cudadevice", "cudaset", "cudaget", "cumem",
              "culaunch", "cumodule", "cuctx", "custream"},
    .Run = run};

} // namespace cudalint
