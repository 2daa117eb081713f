#include "analysis/jit/Survey.h"

#include "analysis/NameGuesses.h"
#include "analysis/jit/OptionTable.h"
#include "analysis/jit/Unreached.h"
#include "analysis/symbolic/Evaluate.h"

using namespace clang;

namespace cudalint::jit {

static const EntryPoint *entryPointIn(const Stmt *Node, const Pass &P) {
  if (const auto *Text = dyn_cast<StringLiteral>(Node)) {
    const EntryPoint *Entry =
        Text->isOrdinary() ? entryPointNamed(Text->getString()) : nullptr;
    bool IsSymbol = Entry && Text->getString().starts_with(Entry->Name);
    return IsSymbol ? Entry : nullptr;
  }
  if (isa<DeclRefExpr, MemberExpr, OverloadExpr, CXXDependentScopeMemberExpr,
          DependentScopeDeclRefExpr, RecoveryExpr>(Node))
    return entryPointNamed(spelledName(cast<Expr>(Node), P.ast()));
  return nullptr;
}

/// \p Functions and their callers, each after all that it calls, except in
/// recursion.
static std::vector<const Decl *> calleesFirst(ArrayRef<const Decl *> Functions,
                                              const Survey &Overview) {
  std::vector<const Decl *> Order;
  llvm::DenseSet<const Decl *> Visited;
  SmallVector<std::pair<const Decl *, bool>> Stack;
  for (const Decl *Function : Functions)
    Stack.emplace_back(Function, false);
  while (!Stack.empty()) {
    auto [Function, IsDone] = Stack.pop_back_val();
    if (IsDone) {
      Order.push_back(Function);
    } else if (Visited.insert(Function).second) {
      Stack.emplace_back(Function, true);
      for (const Decl *Caller : Overview.callersOf(Function))
        Stack.emplace_back(Caller, false);
    }
  }
  std::ranges::reverse(Order);
  return Order;
}

Survey::Survey(Pass &P) : P(P) {
  std::vector<const FunctionDecl *> Patterns = uninstantiatedFunctions(P);
  std::vector<const ValueDecl *> Initialized = initializedDecls(P);
  bool MayCall = false;
  auto Look = [&](const Stmt *Node) {
    if (const EntryPoint *Entry = entryPointIn(Node, P))
      MayCall |= Entry->isRecorded();
    else if (const auto *Call = dyn_cast<CallExpr>(Node))
      MayCall |= !Call->getDirectCallee() &&
                 entryPointOfType(Call->getCallee()->getType());
  };
  for (auto Functions : {P.userFunctions(), ArrayRef(Patterns)})
    for (const FunctionDecl *Function : Functions)
      if (!MayCall)
        forEachNode(Function, Look);
  for (const ValueDecl *Decl : Initialized)
    if (!MayCall)
      forEachNode(initializerOf(Decl), Look);
  if (!MayCall)
    return;

  findRoots();
  findTemplates(Patterns);
  for (const ValueDecl *Decl : Initialized)
    if (anyNode(initializerOf(Decl),
                [&](const Stmt *Node) { return leadsToCall(Node); }))
      Initializers.push_back(Decl);
}

void Survey::findTemplates(ArrayRef<const FunctionDecl *> Patterns) {
  llvm::StringSet<> Called;
  for (const FunctionDecl *Pattern : Patterns) {
    bool Leads = false;
    forEachNode(Pattern, [&](const Stmt *Node) {
      Leads |= leadsToCall(Node);
      if (std::optional<CallSyntax> Call = callSyntax(Node)) {
        Called.insert(spelledName(Call->Callee, P.ast()));
        if (const EntryPoint *Entry = entryPointOf(*Call);
            Entry && Entry->Does == Role::Compile)
          Compiling.insert(Pattern->getCanonicalDecl());
      }
    });
    if (Leads)
      Templates.push_back({Pattern});
  }
  for (auto &[Pattern, MayBeCalled] : Templates)
    MayBeCalled = Pattern->getIdentifier() && Called.contains(nameOf(Pattern));
}

void Survey::findRoots() {
  for (const FunctionDecl *Function : P.userFunctions()) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        bind(Member->getAnyMember(), Member->getInit());
    forEachNode(Function, [&](const Stmt *Node) { findBindings(Node); });
  }
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      const EntryPoint *Entry = nullptr;
      const ValueDecl *Named = referencedDecl(Node);
      if (std::optional<CallSyntax> Call = callSyntax(Node)) {
        Entry = entryPointOf(*Call);
        if (const Decl *Constructor = symbolic::constructorBehind(*Call))
          Makers[Constructor->getCanonicalDecl()].insert(
              Function->getCanonicalDecl());
      } else if (isa_and_nonnull<FunctionDecl>(Named)) {
        Entry = entryPointNamed(nameOf(Named));
      }
      if (Entry || keyNamed(nameOf(Named)))
        Relevant.insert(Function->getCanonicalDecl());
      if (Entry && Entry->Does == Role::Compile)
        Compiling.insert(Function->getCanonicalDecl());
      if (Entry && Entry->isRecorded())
        Distances[Function->getCanonicalDecl()] = 0;
    });

  addCallers(Relevant);
  addCallers(Compiling);
  auto Calling = llvm::to_vector(Distances.keys());
  for (size_t Next = 0; Next < Distances.size(); ++Next) {
    auto [Callee, Calls] = Distances.begin()[Next];
    for (const Decl *Caller : callersOf(Callee))
      Distances.try_emplace(Caller, Calls + 1);
  }
  for (const Decl *Function : calleesFirst(Calling, *this))
    Roots.push_back(
        {cast<FunctionDecl>(Function)->getDefinition(), Distances[Function]});
}

FunctionSet Survey::callersOf(const Decl *Function) const {
  FunctionSet All = Makers.lookup(Function->getCanonicalDecl());
  All.insert_range(P.analysis<CrossReferences>().usersOf(Function));
  return All;
}

void Survey::addCallers(FunctionSet &Functions) const {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    Functions.insert_range(callersOf(Functions[Next]));
}

bool Survey::leadsToCall(const Stmt *Node) const {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node)) {
    Callee = Construct->getConstructor();
  } else if (std::optional<CallSyntax> Call = callSyntax(Node)) {
    if (const EntryPoint *Entry = entryPointOf(*Call))
      return Entry->isRecorded();
    Callee = Call->Function;
  }
  return Callee && Distances.contains(Callee->getCanonicalDecl());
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
    const EntryPoint *Entry = entryPointIn(Node, P);
    if (!Entry || Called.contains(cast<Expr>(Node)))
      return;
    // A holder of several entry points says nothing about any one call.
    auto [Slot, IsNew] = Bound.try_emplace(Holder->getCanonicalDecl(), Entry);
    if (!IsNew && Slot->second != Entry)
      Slot->second = nullptr;
  });
}

void Survey::findBindings(const Stmt *Node) {
  for (const VarDecl *Variable : variablesIn(Node))
    bind(Variable, Variable->getInit());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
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
  if (Call.Object && guess::forwardsCall(nameOf(Call.Function)))
    return entryPointNamed(spelledName(Call.Object, P.ast()));
  return nullptr;
}

} // namespace cudalint::jit
