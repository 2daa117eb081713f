#include "analysis/jit/Survey.h"

#include "analysis/jit/Options.h"
#include "analysis/jit/Value.h"

#include <deque>

using namespace clang;

namespace cudalint::jit {

static void forEachNodeOf(const FunctionDecl *Function,
                          llvm::function_ref<void(const Stmt *)> Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Member : Constructor->inits())
      forEachNode(Member->getInit(), Visit);
  forEachNode(Function->getBody(), Visit);
}

/// The variable that holds what `a[i].b` designates.
static const VarDecl *baseVariable(const Expr *E) {
  for (;;) {
    E = withoutWrapping(E);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      E = Member->getBase();
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E))
      E = Operator->getArg(0);
    else
      return dyn_cast_or_null<VarDecl>(namedDecl(E));
  }
}

static const Expr *modifiedBy(const Stmt *Node) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf
               ? Unary->getSubExpr()
               : nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node))
    return Operator->isAssignmentOp() ? Operator->getArg(0) : nullptr;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Node))
    if (const CXXMethodDecl *Method = Call->getMethodDecl())
      if (!Method->isConst() && nameOf(Method) != "data")
        return Call->getImplicitObjectArgument();
  return nullptr;
}

Survey::Survey(const Pass &P) : P(P) {
  bool HasSteps = false;
  auto Look = [&](const Stmt *Node) {
    if (const EntryPoint *Entry = entryPointMentioned(Node))
      HasSteps |= Entry->isStep();
    else if (const auto *Call = dyn_cast<CallExpr>(Node))
      HasSteps |= !Call->getDirectCallee() &&
                  entryPointOfType(Call->getCallee()->getType());
  };
  for (const FunctionDecl *Function : P.userFunctions())
    if (!HasSteps)
      forEachNodeOf(Function, Look);
  if (!HasSteps)
    return;

  for (const FunctionDecl *Function : P.userFunctions()) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        bind(Member->getAnyMember(), Member->getInit());
    forEachNodeOf(Function, [&](const Stmt *Node) { findBindings(Node); });
  }
  for (const FunctionDecl *Function : P.userFunctions())
    index(Function);
  spreadToCallers();
}

std::vector<const FunctionDecl *>
Survey::functionsAtDistance(unsigned Calls) const {
  std::vector<const FunctionDecl *> Result;
  for (const FunctionDecl *Function : P.userFunctions())
    if (auto Found = Distance.find(Function->getCanonicalDecl());
        Found != Distance.end() && Found->second == Calls)
      Result.push_back(Function);
  return Result;
}

const EntryPoint *Survey::entryPointMentioned(const Stmt *Node) const {
  if (const auto *Text = dyn_cast<StringLiteral>(Node)) {
    const EntryPoint *Entry =
        Text->isOrdinary() ? entryPointNamed(Text->getString()) : nullptr;
    return Entry && Text->getString().starts_with(Entry->Name) ? Entry
                                                               : nullptr;
  }
  if (isa<DeclRefExpr, MemberExpr, OverloadExpr, CXXDependentScopeMemberExpr,
          DependentScopeDeclRefExpr, RecoveryExpr>(Node))
    return entryPointNamed(spelledName(cast<Expr>(Node), P.ast()));
  return nullptr;
}

void Survey::bind(const Decl *Holder, const Stmt *Source) {
  const auto *Variable = dyn_cast_or_null<DeclaratorDecl>(Holder);
  if (!Variable || isa<FunctionDecl>(Variable) ||
      !(Variable->getType()->isFunctionPointerType() ||
        Variable->getType()->isRecordType()))
    return;
  llvm::SmallDenseSet<const Expr *> Called;
  forEachNode(Source, [&](const Stmt *Node) {
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      Called.insert(withoutWrapping(Call->getCallee()));
    const EntryPoint *Entry = entryPointMentioned(Node);
    if (!Entry || Called.contains(cast<Expr>(Node)))
      return;
    // A holder of several entry points says nothing about any one call.
    auto [Slot, IsNew] = Bound.try_emplace(Holder->getCanonicalDecl(), Entry);
    if (!IsNew && Slot->second != Entry)
      Slot->second = nullptr;
  });
}

void Survey::findBindings(const Stmt *Node) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        bind(Variable, Variable->getInit());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
    if (Binary->getOpcode() == BO_Assign)
      bind(namedDecl(Binary->getLHS()), Binary->getRHS());
  } else if (std::optional<CallSyntax> Call = callSyntax(Node)) {
    // As in holder.bind("name") and cuGetProcAddress("name", &holder).
    for (const Expr *Source : Call->Arguments) {
      if (Call->Object && Call->Object != Call->Callee)
        bind(namedDecl(Call->Object), Source);
      if (isa<StringLiteral>(Source->IgnoreParenImpCasts()))
        for (const Expr *Holder : Call->Arguments)
          bind(namedDecl(Holder), Source);
    }
  }
}

const EntryPoint *Survey::entryPointOf(const CallSyntax &Call) const {
  if (const EntryPoint *Entry =
          entryPointNamed(spelledName(Call.Callee, P.ast())))
    return Entry;
  if (const ValueDecl *Holder = namedDecl(Call.Callee))
    if (const EntryPoint *Entry = Bound.lookup(Holder->getCanonicalDecl()))
      return Entry;
  if (!Call.Function)
    return entryPointOfType(Call.Callee->getType());
  // As in driver.link_create.call(...).
  StringRef Method = nameOf(Call.Function);
  if (Call.Object && (Method.starts_with_insensitive("call") ||
                      Method.starts_with_insensitive("invoke")))
    return entryPointNamed(spelledName(Call.Object, P.ast()));
  return nullptr;
}

void Survey::index(const FunctionDecl *Function) {
  const Decl *Self = Function->getCanonicalDecl();
  auto AddTo = [&](Functions &List) {
    if (List.empty() || List.back() != Self)
      List.push_back(Self);
  };
  forEachNodeOf(Function, [&](const Stmt *Node) {
    const EntryPoint *Entry = nullptr;
    if (std::optional<CallSyntax> Call = callSyntax(Node))
      Entry = entryPointOf(*Call);
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
      AddTo(Callers[Construct->getConstructor()->getCanonicalDecl()]);
    else if (isa<DeclRefExpr, MemberExpr>(Node)) {
      const ValueDecl *Named = namedDecl(cast<Expr>(Node));
      const auto *Variable = dyn_cast<VarDecl>(Named);
      if (isMajorOfDevice(Named) || namesMajorAttribute(nameOf(Named)) ||
          queryNamed(nameOf(Named)) == Query::Capability)
        Askers.insert(Self);
      if (isa<FunctionDecl>(Named)) {
        AddTo(Callers[Named->getCanonicalDecl()]);
        Entry = entryPointNamed(nameOf(Named));
      } else if (keyNamed(nameOf(Named))) {
        Mattering.insert(Self);
      } else if (Variable && Variable->hasGlobalStorage()) {
        AddTo(Users[Variable->getCanonicalDecl()]);
      }
    }
    if (Entry)
      Mattering.insert(Self);
    if (Entry && Entry->Does == Role::Compile)
      Compilers.insert(Self);
    indexControl(Node, Self);
    if (Entry && Entry->isStep())
      Distance[Self] = 0;
    if (const Expr *Modified = modifiedBy(Node))
      if (const VarDecl *Variable = baseVariable(Modified))
        if (Variable->hasGlobalStorage()) {
          AddTo(Writers[Variable->getCanonicalDecl()]);
          Publishers.insert(Self);
        }
  });
}

void Survey::indexControl(const Stmt *Node, const Decl *Function) {
  const auto *Binary = dyn_cast<BinaryOperator>(Node);
  const Stmt *Controlled =
      Binary && Binary->isComparisonOp() ? Binary : modifiedBy(Node);
  if (!Controlled)
    return;
  forEachNode(Controlled, [&](const Stmt *Inner) {
    if (!isa<DeclRefExpr, MemberExpr>(Inner))
      return;
    const ValueDecl *Named = namedDecl(cast<Expr>(Inner));
    const auto *Variable = dyn_cast<VarDecl>(Named);
    if (!isa<FieldDecl>(Named) && !(Variable && Variable->hasGlobalStorage()))
      return;
    Functions &List = Controllers[Named->getCanonicalDecl()];
    if (List.empty() || List.back() != Function)
      List.push_back(Function);
  });
}

void Survey::addCallers(llvm::DenseSet<const Decl *> &Known) const {
  std::deque<const Decl *> Queue(Known.begin(), Known.end());
  for (; !Queue.empty(); Queue.pop_front())
    for (const Decl *Caller : Callers.lookup(Queue.front()))
      if (Known.insert(Caller).second)
        Queue.push_back(Caller);
}

void Survey::spreadToCallers() {
  std::deque<const Decl *> Queue;
  for (const auto &Known : Distance)
    Queue.push_back(Known.first);
  for (; !Queue.empty(); Queue.pop_front()) {
    unsigned Further = Distance.lookup(Queue.front()) + 1;
    for (const Decl *Caller : Callers.lookup(Queue.front()))
      if (Distance.try_emplace(Caller, Further).second)
        Queue.push_back(Caller);
  }
  addCallers(Mattering);
  addCallers(Compilers);
  addCallers(Askers);
}

std::vector<const FunctionDecl *>
Survey::capabilityKeepersFor(const FunctionDecl *Root) const {
  std::vector<const FunctionDecl *> Keepers;
  if (!Compilers.contains(Root->getCanonicalDecl()))
    return Keepers;
  for (const FunctionDecl *Function : P.userFunctions()) {
    const Decl *Self = Function->getCanonicalDecl();
    bool SharesObject = isa<CXXMethodDecl>(Function) &&
                        !isa<CXXConstructorDecl>(Function) &&
                        Function->getParent() == Root->getParent();
    if (Askers.contains(Self) && !Compilers.contains(Self) &&
        (SharesObject || Publishers.contains(Self)))
      Keepers.push_back(Function);
  }
  return Keepers;
}

bool Survey::isWrittenElsewhere(const VarDecl *Global,
                                const FunctionDecl *Here) const {
  return llvm::any_of(Writers.lookup(Global->getCanonicalDecl()),
                      [&](const Decl *Writer) {
                        return !Here || Writer != Here->getCanonicalDecl();
                      });
}

unsigned Survey::countUsers(const VarDecl *Global) const {
  return Users.lookup(Global->getCanonicalDecl()).size();
}

} // namespace cudalint::jit
