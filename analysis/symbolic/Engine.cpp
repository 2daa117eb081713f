// Starts runs, and decides which functions they enter.

#include "analysis/symbolic/Evaluate.h"

using namespace clang;

namespace cudalint::symbolic {

constexpr unsigned MaxCallDepth = 12;
/// Limits on entering functions that no tracker finds relevant.
constexpr unsigned MaxHelperDepth = 4;
constexpr unsigned MaxHelperBlocks = 80;
constexpr unsigned MaxHelperCost = 4000;

Engine::Engine(Program &Code, unsigned Budget) : Code(Code), Budget(Budget) {
  Code.World.Mark = [this](Term &New) { notify(&Tracker::mark, New); };
}

void Engine::add(Tracker &New) {
  Trackers.push_back(&New);
  Separating |= New.separatingMarks();
}

void Engine::explore(const FunctionDecl *Root) {
  Outcomes Out = runRoot(Root, Code.World.pointee({}), State(*this));
  for (const State &S : Out.Normal)
    notify(&Tracker::onPathEnd, S, PathEnd::Returns);
  for (const State &S : Out.Thrown)
    notify(&Tracker::onPathEnd, S, PathEnd::Throws);
}

Outcomes Engine::runRoot(const FunctionDecl *Root, const Place *This, State S) {
  const Body *Prepared = Code.bodyOf(Root);
  if (!Prepared)
    return {};
  S.Running = Activation();
  return run({Code.World.context(nullptr, nullptr, Root), Prepared, This,
              Code.World.pointee({})},
             std::move(S));
}

States Engine::construct(const CXXRecordDecl *Class, const Place *This) {
  States Objects;
  auto IsUsers = std::mem_fn(&CXXConstructorDecl::isUserProvided);
  for (const FunctionDecl *Constructor : Class->ctors())
    if (Constructor->isUserProvided() && Constructor->hasBody(Constructor))
      llvm::append_range(Objects,
                         runRoot(Constructor, This, State(*this)).Normal);
  if (llvm::any_of(Class->ctors(), IsUsers))
    return Objects;
  Current = {.This = This};
  State &S = Objects.emplace_back(*this);
  for (const FieldDecl *Member : Class->fields())
    if (const Expr *Init = Member->getInClassInitializer())
      initializeAlone(This->field(Member), Member, Init, S);
    else if (isContainer(Member->getType()))
      S.setLength(This->field(Member), Value::number(0));
  return Objects;
}

bool Engine::isLibrary(const FunctionDecl *Function) const {
  return Function &&
         (Function->getBuiltinID() ||
          !Code.P.isUserCode(Function->getFirstDecl()->getLocation()));
}

const FunctionDecl *Engine::definitionToEnter(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function || !Function->hasBody(Definition) || !Definition->getBody() ||
      Definition->isDependentContext() ||
      !Code.P.isUserCode(Definition->getLocation()) || isFormatter(Function))
    return nullptr;
  bool IsHelper = !ask(&Tracker::isRelevant, Definition);
  // An override may do what the visible body does not.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition))
    if (Method->isVirtual() && IsHelper && !isa<CXXDestructorDecl>(Method))
      return nullptr;
  auto Skip = [&](Limit Reached) {
    reachLimit(Reached, Definition);
    return nullptr;
  };
  unsigned Depth = 0;
  for (const Context *Where = Current.Where; Where; Where = Where->Caller)
    if (Where->Function == Definition || ++Depth > MaxCallDepth)
      return Skip(Limit::CallDepth);
  if (IsHelper && (Current.HelperDepth >= MaxHelperDepth || Spent > Budget / 4))
    return Skip(Limit::Helper);
  const Body *Callee = Code.bodyOf(Definition);
  if (!Callee || (IsHelper && Callee->HasErrors))
    return nullptr;
  if (IsHelper &&
      (Callee->Cost > MaxHelperCost || Callee->Graph->size() > MaxHelperBlocks))
    return Skip(Limit::Helper);
  return Definition;
}

Outcomes Engine::enter(const FunctionDecl *Definition, const CallSyntax &Call,
                       const Place *This, State S) {
  Frame Callee{Code.World.context(Current.Where, Call.Whole, Definition),
               Code.bodyOf(Definition),
               This,
               Call.Whole ? Code.World.temporary(Call.Whole, Current.Where)
                          : nullptr,
               Current.HelperDepth + !ask(&Tracker::isRelevant, Definition),
               S.loopDepth()};
  for (auto [Parameter, Argument] :
       llvm::zip(Definition->parameters(), Call.Arguments))
    initialize(Code.World.variable(Parameter, Callee.Where),
               Parameter->getType(), Argument, S);
  for (size_t At = Definition->getNumParams(); At < Call.Arguments.size(); ++At)
    escape(read(Call.Arguments[At], S), S);
  Activation Suspended = std::exchange(S.Running, Activation());
  const Stmt *LeftBy = S.LeftBy;
  unsigned Before = Spent;
  Outcomes Ends = run(Callee, std::move(S));
  Callee.Code->Cost = std::max(Callee.Code->Cost, Spent - Before);
  for (State &End : Ends.Normal)
    End.LeftBy = LeftBy;
  for (States *Paths : {&Ends.Normal, &Ends.Thrown}) {
    for (State &End : *Paths) {
      End.dropLocalsOf(Callee.Where);
      End.Running = Suspended;
    }
    mergeStates(*Paths);
  }
  return Ends;
}

bool Engine::hasUnseenName(llvm::function_ref<bool(StringRef)> Matches) const {
  return llvm::any_of(Entered, [&](const Body *Each) {
    return llvm::any_of(Each->UnseenNames.keys(), Matches);
  });
}

bool Engine::hasUnseenUse(const Expr *E) const {
  return anyNode(E, [&](const Stmt *Node) {
    const ValueDecl *Named = referencedDecl(Node);
    return isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
           llvm::any_of(Entered, [&](const Body *Each) {
             return Each->UnseenNames.contains(nameOf(Named));
           });
  });
}

bool Engine::mayHaveLostUse(const Expr *E) const {
  return llvm::any_of(Entered, std::mem_fn(&Body::HasErrors)) &&
         hasUnseenUse(E);
}

} // namespace cudalint::symbolic
