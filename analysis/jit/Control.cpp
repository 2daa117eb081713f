// Moves paths through the blocks of a CFG.
#include "analysis/jit/Interpreter.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint::jit {

/// A loop is followed until its rounds have cost this much: enough for a table
/// of every option, and less where the rounds branch.
constexpr unsigned MaxLoopCost = 40;
constexpr unsigned BranchingRoundCost = 3;
constexpr unsigned EndlessRoundCost = 20;
/// The rounds of a loop whose condition is unknown.
constexpr unsigned MaxGuessedRounds = 2;

/// The blocks that paths wait at. Taking them by rank lets the paths through
/// both arms of a branch meet before either goes on.
struct Interpreter::Agenda {
  std::map<unsigned, std::pair<const CFGBlock *, States>> Waiting;
  Outcomes Done;
};

void Interpreter::runFrom(const FunctionDecl *Root) {
  const Body *Code = Bodies.get(Root, Root->getBody());
  if (!Code)
    return;
  Outcomes Out =
      run({World.context(nullptr, nullptr, Root), Code,
           World.pointee(World.unknown()), World.pointee(World.unknown())},
          State(World));
  for (const State &S : Out.Normal) {
    noteRestoredSlots(S);
    noteEscapedLinks(S);
  }
  for (States *Paths : {&Out.Normal, &Out.Thrown})
    for (State &S : *Paths)
      endPath(S, /*ProgramEnds=*/false);
  concludeSteps();
  concludeLoans();
  concludeCapability();
}

void Interpreter::runPrepared(const Frame &Root, States Prepared) {
  for (State &S : Prepared) {
    S.Running = Activation();
    if (keepsCapability(S) ||
        llvm::any_of(S.Cells, [](auto &Cell) { return Cell.second.IsKey; }))
      run(Root, std::move(S));
  }
  for (const auto &Known : Met)
    Known.second->FollowsSetup = true;
  concludeCapability();
}

void Interpreter::runAfter(const FunctionDecl *Setup,
                           const FunctionDecl *Root) {
  const Body *First = Bodies.get(Setup, Setup->getBody());
  const Body *Second = Bodies.get(Root, Root->getBody());
  if (!First || !Second)
    return;
  auto Anything = [&] { return World.pointee(World.unknown()); };
  const Place *This = Anything();
  runPrepared(
      {World.context(nullptr, nullptr, Root), Second,
       Setup->getParent() == Root->getParent() ? This : Anything(), Anything()},
      run({World.context(nullptr, nullptr, Setup), First, This, Anything()},
          State(World))
          .Normal);
}

void Interpreter::runOnNewObject(const CXXMethodDecl *Method) {
  const CXXRecordDecl *Class = Method->getParent();
  const Body *Code = Bodies.get(Method, Method->getBody());
  if (!Code || Class->isLambda())
    return;
  const Place *This = World.pointee(World.unknown());
  Frame Callee{World.context(nullptr, nullptr, Method), Code, This,
               World.pointee(World.unknown())};
  States Objects;
  for (const CXXConstructorDecl *Constructor : Class->ctors()) {
    const FunctionDecl *Definition = nullptr;
    if (!Constructor->isUserProvided() || !Constructor->hasBody(Definition))
      continue;
    if (const Body *Setup = Bodies.get(Definition, Definition->getBody()))
      llvm::append_range(Objects,
                         run({World.context(nullptr, nullptr, Definition),
                              Setup, This, Callee.Returned},
                             State(World))
                             .Normal);
  }
  if (llvm::none_of(Class->ctors(), [](const CXXConstructorDecl *Constructor) {
        return Constructor->isUserProvided();
      })) {
    Current = Callee;
    State &S = Objects.emplace_back(World);
    for (const FieldDecl *Member : Class->fields())
      if (const Expr *Init = Member->getInClassInitializer())
        initializeAlone(World.field(This, Member), Member, Init, S);
      else if (isContainer(Member->getType()))
        S.setLength(World.field(This, Member), Value::number(0));
  }
  runPrepared(Callee, std::move(Objects));
}

Interpreter::Outcomes Interpreter::run(const Frame &Callee, State Start) {
  Frame Caller = std::exchange(Current, Callee);
  Entered.insert(Callee.Code);
  const CFGBlock &Entry = Callee.Code->Graph->getEntry();
  Agenda Work;
  follow(Entry, &Entry, std::move(Start), Work);
  while (!Work.Waiting.empty() && Spent < Budget) {
    auto [Block, Paths] = std::move(Work.Waiting.begin()->second);
    Work.Waiting.erase(Work.Waiting.begin());
    runBlock(*Block, std::move(Paths), Work);
  }
  for (States *Paths : {&Work.Done.Normal, &Work.Done.Thrown})
    for (State &S : *Paths)
      destroyGuards(S);
  Current = Caller;
  return std::move(Work.Done);
}

void Interpreter::mergePaths(States &Paths) {
  if (Paths.size() < 2)
    return;
  // One path that reads the log settles the matter for all.
  for (State &S : Paths)
    llvm::erase_if(S.Failures, [](const Failure &Pending) {
      return Pending.Failed->MayReadLog;
    });
  mergeStates(Paths);
}

void Interpreter::runBlock(const CFGBlock &Block, States Paths, Agenda &Work) {
  if (&Block == &Current.Code->Graph->getExit()) {
    std::ranges::move(Paths, std::back_inserter(Work.Done.Normal));
    return;
  }
  mergePaths(Paths);
  for (const CFGElement &Element : Block) {
    Spent += Paths.size();
    if (auto Member = Element.getAs<CFGInitializer>())
      for (State &S : Paths)
        initializeMember(Member->getInitializer(), S);
    auto Statement = Element.getAs<CFGStmt>();
    if (!Statement)
      continue;
    const Stmt *Node = Statement->getStmt();
    bool EndsStatement =
        isa<DeclStmt>(Node) || Current.Code->Statements.contains(Node);
    size_t Before = Paths.size();
    Outcomes Out;
    Out.Normal.reserve(Before);
    for (State &S : Paths)
      execute(Node, std::move(S), Out);
    Paths = std::move(Out.Normal);
    if (EndsStatement)
      for (State &S : Paths)
        S.endStatement();
    if (Paths.size() > Before)
      mergePaths(Paths);
    for (State &S : Out.Thrown) {
      S.endStatement();
      if (const CFGBlock *Handler = Current.Code->Handlers.lookup(Node))
        follow(Block, Handler, std::move(S), Work);
      else
        Work.Done.Thrown.push_back(std::move(S));
    }
  }
  for (State &S : Paths) {
    if (Block.hasNoReturnElement())
      endPath(S, /*ProgramEnds=*/true);
    else
      branch(Block, std::move(S), Work);
  }
}

void Interpreter::execute(const Stmt *Node, State S, Outcomes &Out) {
  if (std::optional<CallSyntax> Call = callSyntax(Node))
    return call(std::move(*Call), std::move(S), Out);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
    return construct(Construct, std::move(S), Out);
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(Node)) {
    if (Throw->getSubExpr())
      noteReachable(read(Throw->getSubExpr(), S), S);
    S.LeftBy = Throw;
    Out.Thrown.push_back(std::move(S));
    return;
  }
  if (const auto *List = dyn_cast<ParenListExpr>(Node))
    S.Running.Values[List] = exposeArguments(operandsOf(List), S);
  else if (const auto *E = dyn_cast<Expr>(Node))
    bind(E, evaluate(E, S), S);
  else if (const auto *Return = dyn_cast<ReturnStmt>(Node))
    executeReturn(Return, S);
  else if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        declare(Variable, S);
  Out.Normal.push_back(std::move(S));
}

void Interpreter::executeReturn(const ReturnStmt *Return, State &S) {
  S.LeftBy = Return;
  const Expr *Result = Return->getRetValue();
  if (!Result || !Current.Where->Function)
    return;
  QualType Type = Current.Where->Function->getReturnType();
  if (Type->isReferenceType()) {
    S.Result = valueOf(Result, S);
  } else if (isAggregate(Type)) {
    initialize(Current.Returned, Type, Result, S);
    S.Result = Value::pointer(Current.Returned);
  } else {
    S.Result = read(Result, S);
  }
  S.endStatement();
}

void Interpreter::branch(const CFGBlock &Block, State S, Agenda &Work) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  if (isa_and_nonnull<SwitchStmt>(Terminator))
    return branchOnCase(Block, S, Work);
  if (isa_and_nonnull<CXXTryStmt>(Terminator)) {
    // Any handler may match.
    for (const CFGBlock *Handler : Block.succs())
      if (Handler == &Current.Code->Graph->getExit())
        Work.Done.Thrown.push_back(S);
      else
        follow(Block, Handler, S, Work);
    return;
  }
  const Expr *Condition =
      Block.succ_size() == 2 ? Block.getLastCondition() : nullptr;
  if (!Condition) {
    if (Block.succ_size() == 1)
      return follow(Block, *Block.succ_begin(), std::move(S), Work);
    for (const CFGBlock *Next : Block.succs())
      follow(Block, Next, S, Work);
    return;
  }

  Value Tested = evaluateCondition(Condition, S);
  TestsNvrtcVersion |= Tested.Sym && Tested.Sym->DependsOnNvrtcVersion;
  bool IsLoop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Terminator);
  auto Take = [&](bool Truth, State Path) {
    Path.assume(Tested, Truth);
    if (isa<Expr>(Terminator))
      Path.Running.Decisions[Condition->IgnoreParens()] = Truth;
    else
      Path.endStatement();
    if (IsLoop && !Truth)
      Path.Running.Guesses.erase(Terminator);
    follow(Block, Block.succ_begin()[!Truth], std::move(Path), Work);
  };
  if (std::optional<bool> Known = S.truthOf(Tested))
    return Take(*Known, std::move(S));
  ++S.Forks;
  if (!IsLoop || ++S.Running.Guesses[Terminator] <= MaxGuessedRounds)
    Take(true, S);
  Take(false, std::move(S));
}

void Interpreter::branchOnCase(const CFGBlock &Block, const State &S,
                               Agenda &Work) {
  State Rest = S;
  Value Tested =
      read(cast<SwitchStmt>(Block.getTerminatorStmt())->getCond(), Rest);
  Rest.endStatement();
  TestsNvrtcVersion |= Tested.Sym && Tested.Sym->DependsOnNvrtcVersion;
  // The last successor is the default, or the code after the switch.
  for (const CFGBlock *Next : llvm::drop_end(Block.succs())) {
    const auto *Case =
        dyn_cast_or_null<CaseStmt>(Next ? Next->getLabel() : nullptr);
    std::optional<int64_t> Label = Case && !Case->getRHS()
                                       ? constantOf(Case->getLHS(), AST)
                                       : std::nullopt;
    Value Matches =
        Label ? compute(BO_EQ, Tested, Value::number(*Label)) : World.unknown();
    std::optional<bool> Known = Rest.truthOf(Matches);
    if (Known == false)
      continue;
    State Taken = Rest;
    Taken.assume(Matches, true);
    follow(Block, Next, std::move(Taken), Work);
    if (Known)
      return;
    Rest.assume(Matches, false);
  }
  follow(Block, *Block.succ_rbegin(), std::move(Rest), Work);
}

static bool isEndless(const CFGBlock &Head) {
  const Expr *Condition = Head.getLastCondition();
  return !Condition || isa<IntegerLiteral, CXXBoolLiteralExpr>(
                           Condition->IgnoreParenImpCasts());
}

/// Counts a round of a loop. Returns whether the path should go on.
static bool startRound(const CFGBlock &Head, State &S) {
  LoopProgress Loop = S.Running.Loops.lookup(Head.getBlockID());
  if (Loop.IsWidened)
    return false;
  Loop.Cost += isEndless(Head)               ? EndlessRoundCost
               : S.Forks != Loop.ForksBefore ? BranchingRoundCost
                                             : 1;
  Loop.ForksBefore = S.Forks;
  if (Loop.Earlier) {
    // Forgetting what a round changes opens the way out of the loop.
    S.join(*Loop.Earlier);
    Loop.IsWidened = true;
  } else if (Loop.Cost >= MaxLoopCost) {
    Loop.Earlier = std::make_shared<State>(S);
  }
  S.Running.Loops[Head.getBlockID()] = std::move(Loop);
  return true;
}

void Interpreter::follow(const CFGBlock &From, const CFGBlock *To, State S,
                         Agenda &Work) {
  if (!To)
    return;
  // Copying and merging a state take time in proportion to its size.
  Spent += 1 + S.Cells.size() / 16;
  if (!Current.Code->BackEdges.contains({&From, To}))
    S.Running.Loops.erase(To->getBlockID());
  else if (!startRound(*To, S))
    return;
  auto &[Block, Paths] = Work.Waiting[Current.Code->Rank[To->getBlockID()]];
  Block = To;
  Paths.push_back(std::move(S));
}

} // namespace cudalint::jit
