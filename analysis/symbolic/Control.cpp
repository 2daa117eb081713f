// Moves paths through the blocks of a CFG.
#include "analysis/symbolic/BodyRun.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint::symbolic {

static void executeReturn(const ReturnStmt *Return, State &S) {
  S.LeftBy = Return;
  const Expr *Result = Return->getRetValue();
  if (!Result || !S.frame().Where->Function)
    return;
  QualType Type = S.frame().Where->Function->getReturnType();
  if (Type->isReferenceType()) {
    S.Result = valueOf(Result, S);
  } else if (isAggregate(Type)) {
    initialize(S.frame().Returned, Type, Result, S);
    S.Result = Value::pointer(S.frame().Returned);
  } else {
    S.Result = read(Result, S);
  }
  S.endStatement();
}

/// Runs a node that leaves one path as one path.
static void executeInPlace(const Stmt *Node, State &S) {
  if (const auto *List = dyn_cast<ParenListExpr>(Node))
    S.Running.Values[List] = exposeArguments(operandsOf(List), S);
  else if (const auto *E = dyn_cast<Expr>(Node))
    bind(E, evaluate(E, S), S);
  else if (const auto *Return = dyn_cast<ReturnStmt>(Node))
    executeReturn(Return, S);
  else
    for (const VarDecl *Variable : variablesIn(Node))
      declare(Variable, S);
}

static Outcomes execute(const Stmt *Node, States Paths) {
  Outcomes Out;
  if (std::optional<CallSyntax> Call = callSyntax(Node)) {
    Out.Normal.reserve(Paths.size());
    for (State &S : Paths)
      call(*Call, std::move(S), Out);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node)) {
    for (State &S : Paths)
      construct(Construct, std::move(S), Out);
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(Node)) {
    for (State &S : Out.Thrown = std::move(Paths)) {
      if (Throw->getSubExpr())
        escape(read(Throw->getSubExpr(), S), S);
      S.LeftBy = Throw;
    }
  } else {
    for (State &S : Out.Normal = std::move(Paths))
      executeInPlace(Node, S);
  }
  return Out;
}

void BodyRun::runBlock(const CFGBlock &Block, States Paths) {
  Reached.set(rankOf(Block));
  Run.Reached.insert(&Block);
  Run.Code.Reached.insert(&Block);
  reach(rankOf(Block));
  if (&Block == &Code.Graph->getExit()) {
    std::ranges::move(Paths, std::back_inserter(Done.Normal));
    return;
  }
  mergeStates(Paths);
  for (const CFGElement &Element : Block) {
    if (Run.isExhausted())
      return;
    Run.spend(Paths.size());
    if (auto Member = Element.getAs<CFGInitializer>())
      for (State &S : Paths) {
        if (const FieldDecl *Field = Member->getInitializer()->getAnyMember())
          initialize(S.frame().This->field(Field), Field->getType(),
                     Member->getInitializer()->getInit(), S);
        S.endStatement();
      }
    auto Statement = Element.getAs<CFGStmt>();
    if (!Statement)
      continue;
    const Stmt *Node = Statement->getStmt();
    bool EndsStatement = isa<DeclStmt>(Node) || Code.Statements.contains(Node);
    size_t Before = Paths.size();
    Outcomes Out = execute(Node, std::move(Paths));
    Paths = std::move(Out.Normal);
    if (EndsStatement)
      for (State &S : Paths)
        S.endStatement();
    if (Paths.size() > Before)
      mergeStates(Paths);
    for (State &S : Out.Thrown) {
      S.endStatement();
      if (const CFGBlock *Handler = Code.Handlers.lookup(Node))
        follow(Block, Handler, std::move(S));
      else
        Done.Thrown.push_back(std::move(S));
    }
  }
  // Every path leaves a loop of unknown length after one round. Of a great
  // many, each would only show again what the first does in a second one.
  for (State &S : Paths) {
    bool MayRepeat = Paths.size() <= MaxPaths || &S == &Paths.front() ||
                     Run.ask(&Tracker::isFailing, S);
    if (Block.hasNoReturnElement())
      Run.notify(&Tracker::onPathEnd, S, PathEnd::EndsProgram);
    else
      branch(Block, std::move(S), MayRepeat);
  }
}

void BodyRun::branch(const CFGBlock &Block, State S, bool MayRepeat) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  if (isa_and_nonnull<SwitchStmt>(Terminator))
    return branchOnCase(Block, std::move(S));
  bool IsTry = isa_and_nonnull<CXXTryStmt>(Terminator);
  if (Block.succ_size() == 1 && !IsTry)
    return follow(Block, *Block.succ_begin(), std::move(S));
  const Expr *Condition =
      Block.succ_size() == 2 ? Block.getLastCondition() : nullptr;
  if (!Condition) {
    // Any handler of a try block may match, or none.
    for (const CFGBlock *Next : Block.succs())
      if (IsTry && Next == &Code.Graph->getExit())
        Done.Thrown.push_back(S);
      else
        follow(Block, Next, S);
    return;
  }

  Value Tested = evaluateCondition(Condition, S);
  bool IsLoop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Terminator);
  if (std::optional<bool> Known = S.truthOf(Tested)) {
    if (Tested.Sym)
      Run.bypass(Block.succ_begin()[*Known], Condition, Tested.Sym);
    if (IsLoop && !*Known)
      OfUnknownLength.insert(Terminator);
    return take(Block, Tested, *Known, std::move(S));
  }
  ++S.Forks;
  if (IsLoop)
    return guessRound(Block, Tested, std::move(S), MayRepeat);
  take(Block, Tested, true, S);
  take(Block, Tested, false, std::move(S));
}

void BodyRun::take(const CFGBlock &Block, const Value &Tested, bool Truth,
                   State S) {
  S.assume(Tested, Truth);
  if (isa<Expr>(Block.getTerminatorStmt()))
    S.Running.Decisions[Block.getLastCondition()->IgnoreParens()] = Truth;
  else
    S.endStatement();
  follow(Block, Block.succ_begin()[!Truth], std::move(S));
}

void BodyRun::branchOnCase(const CFGBlock &Block, State Rest) {
  Value Tested =
      read(cast<SwitchStmt>(Block.getTerminatorStmt())->getCond(), Rest);
  Rest.endStatement();
  // The last successor is the default, or the code after the switch.
  for (const CFGBlock *Next : llvm::drop_end(Block.succs())) {
    const auto *Case =
        dyn_cast_or_null<CaseStmt>(Next ? Next->getLabel() : nullptr);
    Value Matches = Rest.unknown();
    if (Case && !Case->getRHS())
      if (auto Label = constantOf(Case->getLHS(), Rest.ast()))
        Matches = compute(BO_EQ, Tested, Value::number(*Label), Rest);
    std::optional<bool> Known = Rest.truthOf(Matches);
    if (Known == false)
      continue;
    State Taken = Rest;
    Taken.assume(Matches, true);
    follow(Block, Next, std::move(Taken));
    if (Known)
      return;
    Rest.assume(Matches, false);
  }
  follow(Block, *Block.succ_rbegin(), std::move(Rest));
}

void BodyRun::follow(const CFGBlock &From, const CFGBlock *To, State S) {
  if (!To)
    return;
  Run.spend(1);
  // The part of a state that its copies do not share.
  Run.scan(S.Running.Values.size() + S.Running.ToDestroy.size());
  unsigned Rank = rankOf(*To);
  // Only a loop's edge leads back. The way to a handler need not be an edge.
  if (Rank > rankOf(From) || !llvm::is_contained(From.succs(), To)) {
    noteJump(From, *To, S);
    leaveLoops(Rank, S);
    if (const Stmt *Loop = To->getTerminatorStmt(); Code.LoopEnd[Rank])
      OfUnknownLength.erase(Loop);
  } else if (!startRound(From, *To, S)) {
    return;
  }
  auto &[Block, Paths] = Waiting[Rank];
  Block = To;
  Paths.push_back(std::move(S));
}

Outcomes Engine::run(const Frame &Inner, State Start, Blocks Starts) {
  Frame Caller = std::exchange(Current, Inner);
  noteEntry(*Inner.Code);
  const CFGBlock &Entry = Inner.Code->Graph->getEntry();
  BodyRun Work{*this, *Inner.Code, Entered[Inner.Code], Inner.LoopDeadline};
  for (const CFGBlock *First : Starts)
    Work.follow(*First, First, Start);
  if (Starts.empty())
    Work.follow(Entry, &Entry, std::move(Start));
  while (!Work.Waiting.empty() && !isExhausted()) {
    auto [Block, Paths] =
        std::move(Work.Waiting.extract(Work.Waiting.begin()).mapped());
    Work.runBlock(*Block, std::move(Paths));
  }
  if (isExhausted())
    dependOn(leaveGap(Limit::Budget));
  for (State &S : llvm::concat<State>(Work.Done.Normal, Work.Done.Thrown))
    destroyLocals(S);
  Current = Caller;
  return std::move(Work.Done);
}

} // namespace cudalint::symbolic
