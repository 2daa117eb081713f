#include "analysis/host/GpuTests.h"

#include "analysis/device/ExecutionSpace.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint {

/// Each round follows a value one more call outwards.
constexpr int MaxRounds = 4;

/// The runtime's and the driver's names, and those that projects give to values
/// and functions whose source this file may not show.
static bool namesCapability(StringRef Name) {
  static const llvm::Regex Pattern(
      "^(major|minor|(binary|ptx)version)$|capability|computecap|smver|smarch|"
      "(cuda|gpu|device)arch|^(is|has|supports?).*(cc|sm)[0-9]{2}|"
      "^(get|is|has|check|supports?)?(sm|cc|arch)[0-9x]*$|"
      "^(is|has|supports?)(sm[0-9]|volta|turing|ampere|ada$|hopper|blackwell)");
  // The match is slow, and templates repeat their names thousands of times.
  thread_local llvm::StringMap<bool> Verdicts;
  auto [Verdict, IsNew] = Verdicts.try_emplace(Name);
  if (IsNew) {
    std::string Letters = Name.lower();
    std::erase(Letters, '_');
    Verdict->second = Pattern.match(Letters);
  }
  return Verdict->second;
}

static const ValueDecl *namedBy(const Stmt *Node) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Node))
    return Reference->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(Node))
    return Member->getMemberDecl();
  return nullptr;
}

static const Expr *conditionOf(const Stmt *Node) {
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(Node))
    return Switch->getCond();
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
    return Choice->getCond();
  return nullptr;
}

GpuTests::GpuTests(Pass &P) : P(P) {
  size_t Known = -1;
  for (int Round = 0;
       Round < MaxRounds && Known != Holders.size() + FirstTest.size();
       ++Round) {
    Known = Holders.size() + FirstTest.size();
    Calls.clear();
    for (const FunctionDecl *Function : P.userFunctions())
      if (!isDeviceOnly(executionSpace(*Function))) {
        scanInitializers(*Function);
        scan(*Function, Function->getBody());
      }
  }
}

bool GpuTests::readsCapability(const Stmt *Node) const {
  if (!Node)
    return false;
  if (const ValueDecl *Named = namedBy(Node))
    if (Holders.contains(Named->getCanonicalDecl()) ||
        (Named->getIdentifier() && namesCapability(Named->getName())))
      return true;
  return llvm::any_of(Node->children(), [&](const Stmt *Child) {
    return readsCapability(Child);
  });
}

void GpuTests::taint(const Expr *Place) {
  Place = Place->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Place))
    taint(Address->getSubExpr());
  else if (const ValueDecl *Named = namedBy(Place))
    Holders.insert(Named->getCanonicalDecl());
}

void GpuTests::noteTest(const FunctionDecl &Function, SourceLocation Loc) {
  SourceLocation &First = FirstTest[Function.getCanonicalDecl()];
  Loc = P.sources().getExpansionLoc(Loc);
  if (First.isInvalid() || Loc < First)
    First = Loc;
}

void GpuTests::scanInitializers(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (Init->isMemberInitializer() && readsCapability(Init->getInit()))
        Holders.insert(Init->getMember());
}

/// Follows the capability into a callee's parameters, and out of the
/// initialisers that stand outside functions.
void GpuTests::scanFlow(const Stmt *Node) {
  const ValueDecl *Named = namedBy(Node);
  if (const auto *Global = dyn_cast_or_null<VarDecl>(Named);
      Global && Global->isFileVarDecl() &&
      readsCapability(Global->getAnyInitializer()))
    Holders.insert(Global->getCanonicalDecl());
  if (const auto *Member = dyn_cast_or_null<FieldDecl>(Named);
      Member && readsCapability(Member->getInClassInitializer()))
    Holders.insert(Member);
  const auto *Call = dyn_cast<CallExpr>(Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->hasBody(Callee) ||
      !P.isUserCode(Callee->getLocation()))
    return;
  // An operator's object is no parameter, so they pair up from the end.
  for (auto [Parameter, Argument] :
       llvm::zip(llvm::reverse(Callee->parameters()),
                 llvm::reverse(ArrayRef(Call->getArgs(), Call->getNumArgs()))))
    if (readsCapability(Argument))
      Holders.insert(Parameter);
}

void GpuTests::scan(const FunctionDecl &Function, const Stmt *Node) {
  if (!Node || isa<LambdaExpr>(Node))
    return;
  scanFlow(Node);
  if (const Expr *Condition = conditionOf(Node); readsCapability(Condition))
    noteTest(Function, Condition->getBeginLoc());
  if (const auto *Declarations = dyn_cast<DeclStmt>(Node))
    for (const Decl *Declaration : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declaration);
          Variable && readsCapability(Variable->getInit()))
        Holders.insert(Variable);
  if (const auto *Assignment = dyn_cast<BinaryOperator>(Node);
      Assignment && Assignment->isAssignmentOp() &&
      readsCapability(Assignment->getRHS()))
    taint(Assignment->getLHS());
  if (isa<ReturnStmt>(Node) && readsCapability(Node))
    Holders.insert(Function.getCanonicalDecl());
  if (const auto *Query = dyn_cast<CallExpr>(Node))
    for (const Expr *Argument : Query->arguments())
      if (isa<UnaryOperator>(Argument->IgnoreParenCasts()) &&
          readsCapability(Query))
        taint(Argument);

  if (const auto *Callee = dyn_cast_or_null<FunctionDecl>(namedBy(Node))) {
    Calls[Callee->getCanonicalDecl()].push_back(
        {&Function, Node->getBeginLoc()});
    bool MayTestUnseen =
        !Callee->hasBody() && P.isUserCode(Callee->getLocation()) &&
        Callee->getReturnType()->isVoidType() && readsCapability(Node);
    if (MayTestUnseen || FirstTest.contains(Callee->getCanonicalDecl()))
      noteTest(Function, Node->getBeginLoc());
  }
  for (const Stmt *Child : Node->children())
    scan(Function, Child);
}

/// For code that a missing header took out of the tree.
bool GpuTests::textMentionsCapability(SourceLocation From,
                                      SourceLocation Before) const {
  const SourceManager &Sources = P.sources();
  StringRef Text = Lexer::getSourceText(
      CharSourceRange::getCharRange(Sources.getExpansionLoc(From), Before),
      Sources, P.ast().getLangOpts());
  auto InWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  while (!(Text = Text.drop_until(InWord)).empty()) {
    if (namesCapability(Text.take_while(InWord)))
      return true;
    Text = Text.drop_while(InWord);
  }
  return false;
}

bool GpuTests::precede(const FunctionDecl &Function, SourceLocation Loc) const {
  llvm::DenseSet<const Decl *> Asked;
  return precede(Function, Loc, Asked);
}

bool GpuTests::precede(const FunctionDecl &Function, SourceLocation Loc,
                       llvm::DenseSet<const Decl *> &Asked) const {
  Loc = P.sources().getExpansionLoc(Loc);
  SourceLocation First = FirstTest.lookup(Function.getCanonicalDecl());
  if ((First.isValid() && First <= Loc) ||
      (P.hasErrorsIn(Function.getSourceRange()) &&
       textMentionsCapability(Function.getBeginLoc(), Loc)))
    return true;
  // A function that is met again has not failed the question so far.
  if (!Asked.insert(Function.getCanonicalDecl()).second)
    return true;
  if (const auto *Outer =
          dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod()))
    return precede(*Outer, Loc, Asked);
  auto Callers = Calls.find(Function.getCanonicalDecl());
  if (Callers == Calls.end()) {
    // Its callers may be in the code that the parser lost.
    SourceLocation End =
        P.sources().getLocForEndOfFile(P.sources().getFileID(Loc));
    return P.hasErrorsIn({Loc, End}) && textMentionsCapability(Loc, End);
  }
  return llvm::all_of(Callers->second, [&](const Call &Site) {
    return precede(*Site.Caller, Site.Loc, Asked);
  });
}

} // namespace cudalint
