#include "analysis/Syntax.h"
#include "analysis/kernel/run/Interpreter.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {

Interpreter::Interpreter(Program &Code, int Threads, int64_t MaxSteps)
    : Code(Code), Terms(Code.Terms), Math(Terms, Threads), Ways(Math),
      MaxSteps(MaxSteps), Here(Ways.start()) {}

Event *Interpreter::record(enum Event::Kind What, const Stmt *Node) {
  if (!Traced || Repeating || !Here)
    return nullptr;
  return &Traced->Events.emplace_back(
      Event{What, spot(Node), Here->Whole, InLoop});
}

void Interpreter::resume(const Path *From, size_t FirstJump, int Kind) {
  Jumps.erase(
      std::remove_if(Jumps.begin() + FirstJump, Jumps.end(),
                     [&](const Jump &Made) { return Made.Kind < Kind; }),
      Jumps.end());
  SmallVector<const Path *> Exits;
  for (const Jump &Made : llvm::drop_begin(Jumps, FirstJump))
    Exits.push_back(Made.From);
  Here = Ways.without(From, Exits);
}

bool Interpreter::isWorthRunning(const Path *Taken) const {
  return Taken && (Taken->Lanes.any() || (Explores && !Repeating));
}

void Interpreter::declare(const VarDecl &Variable, const Stmt *At) {
  if (!Variable.hasLocalStorage())
    return;
  if (Variable.isInvalidDecl()) {
    lose(At);
    Places[&Variable] = newObject(Code.AST.DependentTy);
    return;
  }
  const CXXRecordDecl *Class = classOf(Variable.getType());
  if (Class && Class->hasUserDeclaredDestructor() && Class->getDestructor() &&
      Code.P.isUserCode(Class->getLocation()) &&
      Code.traitsOf(Class->getDestructor()).Synchronizes)
    giveUp(At, "a destructor synchronises");
  if (const Expr *Initial = Variable.getInit())
    bind(&Variable, evaluate(Initial), Initial);
  else
    Places[&Variable] = newObject(Variable.getType(), &Variable);
  if (const auto *Parts = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Parts->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(*Holder, At);
}

void Interpreter::passLostCode(SourceLocation After, SourceLocation Before,
                               const Stmt *Near) {
  const SourceManager &Sources = Code.P.sources();
  After = Sources.getExpansionRange(After).getEnd();
  Before = Sources.getExpansionLoc(Before);
  if (!Code.P.hasErrorsIn({After, Before}))
    return;
  llvm::StringSet<> Names;
  for (std::optional<Token> Next;
       (Next = Lexer::findNextToken(After, Sources, Code.AST.getLangOpts())) &&
       Next->isNot(tok::eof) && Next->getLocation() < Before;
       After = Next->getLocation())
    if (Next->is(tok::raw_identifier))
      Names.insert(Next->getRawIdentifier());
  if (Names.empty())
    return;
  if (llvm::any_of(std::array{"return", "break", "continue", "goto"},
                   [&](StringRef Word) { return Names.contains(Word); }))
    return giveUp(Near, "the parser lost some of its code");
  lose(Near);
  std::vector<Value> Named;
  for (const auto &[Declared, Place] : Places)
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Declared);
        Variable && Names.contains(nameOf(Variable)) &&
        !Variable->getType().isConstQualified() &&
        !Variable->getType()->isPointerType() && Place.Base &&
        Place.Base->BornOn && Here->extends(Place.Base->BornOn))
      Named.push_back(Place);
  llvm::sort(Named, [](const Value &L, const Value &R) {
    return L.Base->BornAt < R.Base->BornAt;
  });
  for (const Value &Place : Named)
    clobber(Place);
}

void Interpreter::runBlock(const CompoundStmt &Block) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  SourceLocation Last = Block.getLBracLoc();
  for (const Stmt *Part : Block.body()) {
    if (!isRunning() || !isWorthRunning(Here))
      return;
    if (MayHaveLostCode)
      passLostCode(std::exchange(Last, Part->getEndLoc()), Part->getBeginLoc(),
                   Part);
    beforeStatement(Part);
    run(Part);
  }
  if (MayHaveLostCode && isRunning())
    passLostCode(Last, Block.getRBracLoc(), &Block);
}

void Interpreter::runBranch(const Path *Taken, const Stmt *Body,
                            const Term *Test) {
  if (Taken && !Taken->Lanes.any() && Here->Lanes.any() && Body &&
      Test->dependsOn(OnData))
    skip(Body, Test);
  Here = Taken;
  if (isWorthRunning(Taken))
    run(Body);
}

void Interpreter::runIf(const IfStmt &If) {
  run(If.getInit());
  run(If.getConditionVariableDeclStmt());
  if (If.isConsteval())
    return run(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  Number Test = truthOf(read(If.getCond()));
  const Path *From = Here;
  size_t FirstJump = Jumps.size();
  Forks.push_back({From, Math.Steps, false});
  runBranch(Ways.where(From, Test), If.getThen(), Test.Symbol);
  const Path *AfterThen = std::exchange(Here, From);
  if (If.getElse() || !AfterThen)
    runBranch(Ways.where(From, Math.negate(Test)), If.getElse(), Test.Symbol);
  Forks.pop_back();
  // Where one way is all that goes on, it keeps what it knows.
  if (AfterThen && (!Here || Test.Symbol->IsConstant))
    Here = AfterThen;
  else if (AfterThen)
    resume(From, FirstJump, Jump::Continue);
}

void Interpreter::runSwitch(const SwitchStmt &Switch) {
  run(Switch.getInit());
  run(Switch.getConditionVariableDeclStmt());
  Value Chosen = read(Switch.getCond());
  const auto *Body = dyn_cast<CompoundStmt>(Switch.getBody());
  if (!Body)
    return giveUp(&Switch, "a switch has no braces");
  auto Matches = [&](const SwitchCase *Label) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    return Case ? Math.binary(Op::Equal, Chosen, read(Case->getLHS()))
                : Math.constant(0, Bool);
  };
  Number Any = Math.constant(0, Bool), Entered = Any;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    Any = Math.binary(Op::Either, Any, Matches(Label));
  const Path *From = std::exchange(Here, nullptr);
  size_t FirstJump = Jumps.size();
  Forks.push_back({From, Math.Steps, false});
  for (const Stmt *Part : Body->body()) {
    if (isa<SwitchCase>(Part))
      Entered = Here ? Ways.reaches(From, Here) : Math.constant(0, Bool);
    while (const auto *Label = dyn_cast<SwitchCase>(Part)) {
      Here = From;
      Entered =
          Math.binary(Op::Either, Entered,
                      isa<CaseStmt>(Label) ? Matches(Label) : Math.negate(Any));
      Here = Ways.where(From, Entered);
      Part = Label->getSubStmt();
    }
    if (!isWorthRunning(Here))
      Here = nullptr;
    run(Part);
  }
  Forks.pop_back();
  Jumps.erase(
      std::remove_if(Jumps.begin() + FirstJump, Jumps.end(),
                     [](const Jump &Made) { return Made.Kind == Jump::Break; }),
      Jumps.end());
  resume(From, FirstJump, Jump::Continue);
}

void Interpreter::runLoop(const Stmt *Whole, const Expr *Test, const Stmt *Body,
                          const Expr *Step, const Stmt *Prologue) {
  const Path *From = Here;
  if (!From)
    return;
  size_t FirstJump = Jumps.size(), FirstStore = Stores.size();
  int64_t Began = Math.Steps;
  // What the number of iterations depends on.
  unsigned Depends = 0;
  bool IsCut = false, IsFixed = true;
  Loop Untraced{Whole, InLoop};
  llvm::SaveAndRestore Around(
      InLoop,
      Traced && !Repeating ? &Traced->Loops.emplace_back(Untraced) : &Untraced);
  llvm::SaveAndRestore Repeats(Repeating);
  Forks.push_back({From, Began, true});
  // With no quota at all, the one iteration stands for any.
  if (quotaOf(Whole, 0, Began) < 0) {
    noteVariablesChangedBy(Whole);
    forgetStores(FirstStore, Began, 0, false);
  }
  for (int Iterations = 0; isRunning(); ++Iterations) {
    if (Test && (Iterations || !isa<DoStmt>(Whole))) {
      if (const auto *While = dyn_cast<WhileStmt>(Whole))
        run(While->getConditionVariableDeclStmt());
      llvm::SaveAndRestore Testing(InLoopTest, true);
      Number Goes = truthOf(read(Test));
      Depends |= Goes.Symbol->Depends;
      IsFixed &= Goes.Symbol->IsConstant;
      Here = Ways.where(Here, Goes,
                        Iterations ? Choice::NextIteration
                                   : Choice::FirstIteration);
    }
    if (Iterations == 1)
      InLoop->Second = Here ? Here->Whole : Terms.truth(false);
    Repeating += Iterations == 1;
    if (!isWorthRunning(Here)) {
      if (!Iterations && From->Lanes.any() && Depends & OnData)
        skip(Whole, Here ? Here->Condition : From->Whole);
      break;
    }
    IsCut =
        Iterations && (Math.Steps - Began > quotaOf(Whole, Iterations, Began) ||
                       (Iterations > 1 && Here->Doubts > From->Doubts));
    if (IsCut)
      break;
    const Path *Start = Here;
    size_t FirstOfBody = Jumps.size();
    run(Prologue);
    if (!isa<CompoundStmt>(Body))
      beforeStatement(Body);
    run(Body);
    if (llvm::any_of(
            llvm::drop_begin(Jumps, FirstOfBody),
            [](const Jump &Made) { return Made.Kind == Jump::Continue; }))
      resume(Start, FirstOfBody, Jump::Break);
    for (const Jump &Made : llvm::drop_begin(Jumps, FirstOfBody)) {
      Depends |= Made.From->Condition->Depends;
      IsFixed &= Made.From == Start;
    }
    if (Step && isRunning())
      evaluate(Step);
  }
  Forks.pop_back();
  resume(From, FirstJump, Jump::Return);
  if (!Here)
    return;
  if (IsCut) {
    skip(Whole, nullptr);
    noteVariablesChangedBy(Whole);
  }
  if (IsCut || (Explores && !IsFixed))
    forgetStores(FirstStore, Began, Depends, !IsCut);
  // The iterations that were left out may have returned.
  if (IsCut &&
      anyNode(Body, [](const Stmt *Node) { return isa<ReturnStmt>(Node); }) &&
      Depends & OnThread)
    Here = Ways.where(Here, unknown(Bool));
}

void Interpreter::run(const Stmt *Node) {
  if (!Node || !isRunning())
    return;
  ++Math.Steps;
  auto JumpBy = [&](auto Kind) {
    if (Here)
      Jumps.push_back({Kind, std::exchange(Here, nullptr), spot(Node)});
  };
  if (const auto *E = dyn_cast<Expr>(Node)) {
    evaluate(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(Node)) {
    runBlock(*Block);
  } else if (isa<DeclStmt>(Node)) {
    for (const VarDecl *Variable : variablesIn(Node))
      if (Here)
        declare(*Variable, Node);
  } else if (const auto *If = dyn_cast<IfStmt>(Node)) {
    runIf(*If);
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    run(For->getInit());
    runLoop(For, For->getCond(), For->getBody(), For->getInc());
  } else if (const auto *While = dyn_cast<WhileStmt>(Node)) {
    runLoop(While, While->getCond(), While->getBody(), nullptr);
  } else if (const auto *Do = dyn_cast<DoStmt>(Node)) {
    runLoop(Do, Do->getCond(), Do->getBody(), nullptr);
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(Node)) {
    for (const Stmt *Part : std::initializer_list<const Stmt *>{
             Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()})
      run(Part);
    runLoop(Range, Range->getCond(), Range->getBody(), Range->getInc(),
            Range->getLoopVarStmt());
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Node)) {
    runSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    if (const Expr *Given = Return->getRetValue())
      initialise(Value(Result), Given);
    record(Event::Return, Node);
    JumpBy(Jump::Return);
  } else if (isa<BreakStmt, ContinueStmt>(Node)) {
    JumpBy(isa<BreakStmt>(Node) ? Jump::Break : Jump::Continue);
  } else if (const auto *Asm = dyn_cast<GCCAsmStmt>(Node)) {
    runAsm(*Asm);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(Node)) {
    run(Try->getTryBlock());
  } else if (isa<AttributedStmt, LabelStmt>(Node)) {
    run(*Node->child_begin());
  } else if (!isa<NullStmt>(Node)) {
    giveUp(Node, "it jumps to a label");
    JumpBy(Jump::Return);
  }
}

} // namespace cudalint::kernel
