// Starts runs, and decides which functions they enter.

#include "analysis/symbolic/Evaluate.h"

#include "clang/Basic/Stack.h"

using namespace clang;

namespace cudalint::symbolic {

constexpr unsigned MaxCallDepth = 1000;
/// The activations of a recursive helper that is needed.
constexpr unsigned MaxActivations = 32;
/// A helper is a function that no tracker finds relevant.
constexpr unsigned MaxHelperBlocks = 80;
constexpr uint64_t Allowance = 4000, AllowanceInHaste = 200;

bool Program::close(const Gap &Open) {
  const void *Skipped = Open.Skipped;
  if (Open.Reached == Limit::Loop)
    Skipped = Open.At;
  // A larger sample of the body's paths may reach what was bypassed.
  if (Open.Reached == Limit::Paths && Open.At && Open.Where->Function)
    Skipped = Open.Where->Function->getBody();
  if (!Skipped || Open.Reached == Limit::CallDepth ||
      !Needed.insert(Skipped).second)
    return false;
  for (const Context *Where = Open.Where; Where; Where = Where->Caller)
    if (Where->Caller && Where->Function != Open.Skipped)
      Needed.insert(Where->Function);
  return true;
}

Engine::Engine(Program &Code, Budget Allowed) : Code(Code), Allowed(Allowed) {
  Code.World.Mark = [this](Term &New) { notify(&Tracker::mark, New); };
}

void Engine::add(Tracker &New) {
  Trackers.push_back(&New);
  Separating |= New.separatingMarks();
}

void Engine::explore(const FunctionDecl *Root, Blocks Starts) {
  Outcomes Out =
      runRoot(Root, Code.World.callersObject(), State(*this), Starts);
  for (const State &S : Out.Normal)
    notify(&Tracker::onPathEnd, S, PathEnd::Returns);
  for (const State &S : Out.Thrown)
    notify(&Tracker::onPathEnd, S, PathEnd::Throws);
}

Outcomes Engine::runRoot(const FunctionDecl *Root, const Place *This, State S,
                         Blocks Starts) {
  const Body *Prepared = Code.bodyOf(Root);
  if (!Prepared)
    return {};
  S.Running = Activation();
  return run({Code.World.context(nullptr, nullptr, Root), Prepared, This,
              Code.World.pointee({})},
             std::move(S), Starts);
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
  initializeMembers(This, Class, Objects.emplace_back(*this));
  return Objects;
}

bool Engine::isLibrary(const FunctionDecl *Function) const {
  return Function &&
         (Function->getBuiltinID() ||
          !Code.P.isUserCode(Function->getFirstDecl()->getLocation()));
}

uint64_t Engine::allowance() const {
  return isInHaste() ? AllowanceInHaste : Allowance;
}

bool Engine::isNeeded(const FunctionDecl *Definition) const {
  return (Current.IsInNeeded && Allowed.IsThorough) ||
         Code.Needed.contains(Definition);
}

static unsigned activationsOf(const FunctionDecl *Definition,
                              const Context *Where) {
  unsigned Count = 0;
  for (; Where; Where = Where->Caller)
    Count += Where->Function == Definition;
  return Count;
}

Callee Engine::calleeFor(const FunctionDecl *Function, const State &S,
                         bool IsFinal) {
  const FunctionDecl *Definition = nullptr;
  if (!Function || !Function->hasBody(Definition) || !Definition->getBody() ||
      Definition->isDependentContext() ||
      !Code.P.isUserCode(Definition->getLocation()) || isFormatter(Function))
    return {};
  bool IsHelper = !ask(&Tracker::isRelevant, Definition);
  // An override may do what the visible body does not.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition))
    if (Method->isVirtual() && IsHelper && !IsFinal &&
        !isa<CXXDestructorDecl>(Method))
      return {};
  auto Skip = [&](Limit Kind) -> Callee {
    return {nullptr, leaveGap(Kind, Definition)};
  };
  if (Current.Where && Current.Where->Depth >= MaxCallDepth) {
    Callee TooDeep = Skip(Limit::CallDepth);
    if (!IsHelper)
      dependOn(TooDeep.Skipped);
    return TooDeep;
  }
  // A relevant function's second activation stands for all deeper ones, as
  // enter() forgets its numbers. After a failure it is a retry.
  unsigned MostActive =
      IsHelper ? (Code.Needed.contains(Definition) ? MaxActivations : 1)
               : (ask(&Tracker::isFailing, S) ? 1 : 2);
  if (activationsOf(Definition, Current.Where) >= MostActive)
    return Skip(Limit::Recursion);
  const Body *Inner = Code.bodyOf(Definition);
  if (!Inner || (IsHelper && Inner->HasErrors))
    return {};
  bool IsKnownCheap = Inner->Cost > 0 && Inner->Cost <= AllowanceInHaste;
  if (IsHelper && !IsKnownCheap && !isNeeded(Definition) &&
      (spent() > Current.HelperDeadline ||
       (!Current.IsInNeeded && Inner->Cost > allowance()) ||
       Inner->Graph->size() > MaxHelperBlocks))
    return Skip(Limit::Helper);
  return {Definition};
}

Outcomes Engine::enter(const FunctionDecl *Definition, const CallSyntax &Call,
                       const Place *This, State S) {
  Frame Inner{Code.World.context(Current.Where, Call.Whole, Definition),
              Code.bodyOf(Definition), This,
              Call.Whole ? Code.World.temporary(Call.Whole, Current.Where)
                         : nullptr,
              S.loopDepth()};
  Inner.LoopDeadline = Current.LoopDeadline;
  Inner.IsCalledInTry = isInTry(Call.Whole);
  bool IsHelper = Inner.IsHelper = !ask(&Tracker::isRelevant, Definition);
  if (IsHelper && isNeeded(Definition)) {
    Inner.IsInNeeded = true;
    Inner.HelperDeadline = spent() + Allowance;
  } else if (IsHelper) {
    Inner.IsInNeeded = Current.IsInNeeded;
    Inner.HelperDeadline = Current.IsInNeeded ? Current.HelperDeadline
                                              : std::min(Current.HelperDeadline,
                                                         spent() + allowance());
    Inner.LoopDeadline = std::min(Inner.LoopDeadline, Inner.HelperDeadline);
  }
  bool Recurs = !IsHelper && activationsOf(Definition, Current.Where) > 0;
  for (auto [Parameter, Argument] :
       llvm::zip(Definition->parameters(), Call.Arguments)) {
    const Place *Own = Code.World.variable(Parameter, Inner.Where);
    initialize(Own, Parameter->getType(), Argument, S);
    if (Recurs && Parameter->getType()->isIntegerType() &&
        !S.load(Own).isSameAs(
            S.load(Code.World.variable(Parameter, Current.Where))))
      S.store(Own, S.unknown(Argument));
  }
  for (size_t At = Definition->getNumParams(); At < Call.Arguments.size(); ++At)
    escape(read(Call.Arguments[At], S), S);
  Activation Suspended = std::exchange(S.Running, Activation());
  const Stmt *LeftBy = S.LeftBy;
  uint64_t Before = spent();
  Outcomes Ends;
  runWithSufficientStackSpace([] {}, [&] { Ends = run(Inner, std::move(S)); });
  Inner.Code->Cost = std::max(Inner.Code->Cost, spent() - Before);
  for (State &End : Ends.Normal)
    End.LeftBy = LeftBy;
  for (States *Paths : {&Ends.Normal, &Ends.Thrown}) {
    for (State &End : *Paths) {
      End.dropLocalsOf(Inner.Where);
      End.Running = Suspended;
    }
    mergeStates(*Paths);
  }
  return Ends;
}

void Engine::noteEntry(const Body &Inner) {
  if (!Entered.try_emplace(&Inner, Inner.Rank.size()).second)
    return;
  Size += Inner.Size;
  HasErrors |= Inner.HasErrors;
  UnseenNames.insert_range(Inner.UnseenNames.keys());
  if (Inner.HasErrors)
    LostNames.insert_range(Inner.UnseenNames.keys());
}

const Gap *Engine::leaveGap(Limit Kind, const ValueDecl *Skipped,
                            const Stmt *At) {
  const Gap *New = Code.World.gap({Kind, Current.Where, Skipped, At});
  notify(&Tracker::onGap, *New);
  return New;
}

void Engine::bypass(const CFGBlock *Block, const Expr *Test,
                    const Term *Condition) {
  while (Condition->Kind == Term::Not)
    Condition = Condition->Operands[0];
  if (Block && !Reached.contains(Block) && Sampled.contains(Condition))
    Bypassed.insert({Block, leaveGap(Limit::Paths, nullptr, Test)});
}

SmallVector<const Gap *> Engine::gaps() const {
  llvm::SetVector<const Gap *> All = Gaps;
  for (auto [Block, Open] : Bypassed)
    if (!Reached.contains(Block))
      All.insert(Open);
  return All.takeVector();
}

bool Engine::hasUnseenUse(const Expr *E) const {
  return anyNode(E, [&](const Stmt *Node) {
    const ValueDecl *Named = referencedDecl(Node);
    return isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
           UnseenNames.contains(nameOf(Named));
  });
}

bool Engine::mayHaveLostUse(const Expr *E) const {
  return HasErrors && hasUnseenUse(E);
}

} // namespace cudalint::symbolic
