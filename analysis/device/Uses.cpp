#include "analysis/device/Uses.h"

#include "analysis/Syntax.h"
#include "analysis/device/Constants.h"
#include "analysis/device/ExecutionSpace.h"

#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtVisitor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace cudalint {
namespace {

bool isCompileTimeConstant(const VarDecl &Variable) {
  const VarDecl *Definition = nullptr;
  const Expr *Init = Variable.getAnyInitializer(Definition);
  return Init && !Init->isValueDependent() &&
         (Variable.isConstexpr() ||
          (Variable.getType().isConstant(Variable.getASTContext()) &&
           Definition->evaluateValue()));
}

const VarDecl *variableNamedBy(const Expr *E) {
  return dyn_cast_or_null<VarDecl>(referencedDecl(E));
}

bool testsParameter(const Expr *Test) {
  return !Test->isValueDependent() && anyNode(Test, [](const Stmt *Node) {
    return isa_and_nonnull<ParmVarDecl>(referencedDecl(Node));
  });
}

/// A store through such a reference counts at the call, which shows the place.
bool isOutParameter(const VarDecl &Variable) {
  const auto *Function = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  QualType Type = Variable.getType();
  return isa<ParmVarDecl>(Variable) && Function &&
         !isa<CXXMethodDecl>(Function) &&
         !Function->hasAttr<CUDAGlobalAttr>() &&
         Type->isLValueReferenceType() &&
         Type->getPointeeType()->isArithmeticType() &&
         !Type->getPointeeType().isConstQualified();
}

/// Whether \p Place is part of a local variable or of shared memory.
bool isPrivate(const Expr *Place) {
  Place = Place->IgnoreParenImpCasts();
  if (const VarDecl *Variable = variableNamedBy(Place))
    return findCudaAnnotation(*Variable, "shared") ||
           isOutParameter(*Variable) ||
           (Variable->hasLocalStorage() &&
            !Variable->getType()->isReferenceType());
  if (const auto *Member = dyn_cast<MemberExpr>(Place))
    return !Member->isArrow() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           isPrivate(Member->getBase());
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Place);
  return Element &&
         Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() &&
         isPrivate(Element->getBase());
}

/// The function that a constant pointer or reference leads to, or null.
const FunctionDecl *constantFunction(const Expr *Pointer,
                                     const ASTContext &AST) {
  Expr::EvalResult Result;
  if (Pointer->isValueDependent() || !Pointer->isPRValue() ||
      !(Pointer->getType()->isFunctionPointerType() ||
        Pointer->getType()->isMemberFunctionPointerType()) ||
      !Pointer->EvaluateAsRValue(Result, AST))
    return nullptr;
  const APValue &Value = Result.Val;
  const auto *Function = dyn_cast_or_null<FunctionDecl>(
      Value.isMemberPointer() ? Value.getMemberPointerDecl()
      : Value.isLValue() ? Value.getLValueBase().dyn_cast<const ValueDecl *>()
                         : nullptr);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  if (Method && Method->isLambdaStaticInvoker())
    return Method->getParent()->isGenericLambda()
               ? nullptr
               : Method->getParent()->getLambdaCallOperator();
  return Function;
}

class UseCollector : public ConstStmtVisitor<UseCollector> {
public:
  explicit UseCollector(const ASTContext &AST) : AST(AST) {}

  std::vector<Use> Uses;
  /// In initialisers and constexpr functions, nvcc tries to compute each value.
  bool MayFold = false;

  void walk(const Stmt *Node) {
    if (Node)
      Visit(Node);
  }

  void walkInitializer(const Expr *Init) {
    SaveAndRestore Context(MayFold, true);
    walk(Init);
  }

  /// Destructors still run after its return.
  void walkBody(const Stmt *Body) {
    SaveAndRestore Reached(Dead);
    walk(Body);
  }

  void destroy(QualType Type, SourceLocation Loc) {
    if (const CXXRecordDecl *Record = classOf(Type);
        Record && !Record->hasTrivialDestructor())
      call(Record->getDestructor(), Loc, nullptr);
  }

  void VisitStmt(const Stmt *Node) {
    for (const Stmt *Child : Node->children())
      walk(Child);
  }

  // Operands that are not evaluated, or not here.
  void VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *) {}
  void VisitCXXNoexceptExpr(const CXXNoexceptExpr *) {}
  void VisitSubstNonTypeTemplateParmExpr(const Expr *) {}
  void VisitLambdaExpr(const LambdaExpr *Lambda) {
    for (const Expr *Capture : Lambda->capture_inits())
      walk(Capture);
  }

  void VisitCXXThrowExpr(const CXXThrowExpr *Throw) {
    add(Use::Throw, Throw->getThrowLoc(), Throw);
  }
  void VisitCXXTryStmt(const CXXTryStmt *Try) {
    add(Use::Try, Try->getTryLoc(), Try);
    SaveAndRestore Reached(Dead);
    walk(Try->getTryBlock());
  }
  void VisitCXXTypeidExpr(const CXXTypeidExpr *Typeid) {
    add(Use::Typeid, Typeid->getBeginLoc(), Typeid);
  }
  void VisitCXXDynamicCastExpr(const CXXDynamicCastExpr *Cast) {
    add(Use::DynamicCast, Cast->getBeginLoc(), Cast);
    VisitStmt(Cast);
  }
  void VisitGCCAsmStmt(const GCCAsmStmt *Asm) {
    add(Use::Asm, Asm->getAsmLoc(), Asm);
    SaveAndRestore Context(MayFold, true);
    for (const Expr *Output : Asm->outputs()) {
      store(Output);
      walk(Output);
    }
    for (unsigned I = 0; I < Asm->getNumInputs(); ++I)
      if (Asm->getInputConstraint(I) != "C") // Text for the compiler.
        read(Asm->getInputExpr(I));
  }

  void VisitConstantExpr(const ConstantExpr *Constant) {
    walkAtCompileTime(Constant->getSubExpr());
  }
  void VisitCXXDefaultArgExpr(const CXXDefaultArgExpr *Default) {
    SaveAndRestore Place(Caller, Caller.isValid() ? Caller
                                                  : Default->getUsedLocation());
    SaveAndRestore Context(InDefault, true);
    walk(Default->getExpr());
  }
  void VisitCXXDefaultInitExpr(const CXXDefaultInitExpr *Default) {
    SaveAndRestore Context(InDefault, true);
    walkInitializer(Default->getExpr());
  }
  void VisitInitListExpr(const InitListExpr *List) {
    SaveAndRestore Context(MayFold, true);
    VisitStmt(List);
    walk(List->getArrayFiller());
  }
  void VisitCXXRewrittenBinaryOperator(const CXXRewrittenBinaryOperator *Op) {
    walk(Op->getSemanticForm());
  }

  void VisitDeclStmt(const DeclStmt *Statement) {
    for (const Decl *Declaration : Statement->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Declaration))
        declare(*Variable);
      else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(Declaration))
        walkAtCompileTime(Assertion->getAssertExpr());
    }
  }

  void VisitIfStmt(const IfStmt *If) {
    walk(If->getInit());
    walk(If->getConditionVariableDeclStmt());
    if (If->isConsteval())
      return walk(If->isNegatedConsteval() ? If->getThen() : If->getElse());
    if (!If->isConstexpr())
      return branch(If->getCond(), If->getThen(), If->getElse());
    walkAtCompileTime(If->getCond());
    if (!If->getCond()->containsErrors())
      walk(If->getNondiscardedCase(AST).value_or(nullptr));
  }
  void VisitReturnStmt(const ReturnStmt *Return) {
    VisitStmt(Return);
    Dead = true;
  }
  void VisitBreakStmt(const BreakStmt *) { Dead = true; }
  void VisitContinueStmt(const ContinueStmt *) { Dead = true; }
  void VisitGotoStmt(const GotoStmt *) { Dead = true; }
  void VisitLabelStmt(const LabelStmt *Label) {
    Dead = false;
    Condition = nullptr;
    VisitStmt(Label);
  }
  void VisitForStmt(const ForStmt *Loop) {
    walkLoop(Loop, Loop->getInit(), Loop->getCond());
  }
  void VisitCXXForRangeStmt(const CXXForRangeStmt *Loop) { walkLoop(Loop); }
  void VisitWhileStmt(const WhileStmt *Loop) {
    walkLoop(Loop, nullptr, Loop->getCond());
  }
  void VisitDoStmt(const DoStmt *Loop) { walkLoop(Loop); }
  void VisitSwitchStmt(const SwitchStmt *Choice) {
    walk(Choice->getInit());
    walk(Choice->getConditionVariableDeclStmt());
    walk(Choice->getCond());
    const Expr *Tested = Choice->getCond();
    std::optional<llvm::APSInt> Value = Constants.valueOf(Tested);
    SaveAndRestore Outer(Switch,
                         {Dead, Condition,
                          Value ? labelFor(*Choice, *Value, AST) : std::nullopt,
                          testsParameter(Tested) ? Choice : nullptr});
    Dead = true;
    walk(Choice->getBody());
    Dead = Switch.Dead;
    Condition = Switch.Condition;
  }
  void VisitSwitchCase(const SwitchCase *Label) {
    if (Dead)
      Switch.Labels.clear();
    Switch.Labels.push_back(Label);
    if (!Switch.Chosen || Switch.Chosen == Label)
      Dead = Switch.Dead;
    Condition = Switch.Condition;
    if (const SwitchStmt *Choice = Switch.OnParameters)
      Condition = std::make_shared<PathCondition>(
          Choice->getCond(), true, Condition, Choice, Switch.Labels);
    VisitStmt(Label);
  }
  void VisitConditionalOperator(const ConditionalOperator *Choice) {
    branch(Choice->getCond(), Choice->getTrueExpr(), Choice->getFalseExpr());
  }
  void VisitBinLAnd(const BinaryOperator *And) {
    branch(And->getLHS(), And->getRHS(), nullptr);
  }
  void VisitBinLOr(const BinaryOperator *Or) {
    branch(Or->getLHS(), nullptr, Or->getRHS());
  }

  void VisitBinaryOperator(const BinaryOperator *Operation) {
    if (Operation->isAssignmentOp())
      store(Operation->getLHS());
    VisitStmt(Operation);
  }
  void VisitUnaryOperator(const UnaryOperator *Operation) {
    if (Operation->isIncrementDecrementOp())
      store(Operation->getSubExpr());
    VisitStmt(Operation);
  }

  void VisitCallExpr(const CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee)
      return callThroughPointer(*Call);
    if (Call->isUnevaluatedBuiltinCall(AST) ||
        (InDefault && Callee->isConstexpr() && isFolded(Call, AST)))
      return;
    noteFunctionIn(Call);
    const auto *Member =
        dyn_cast<MemberExpr>(Call->getCallee()->IgnoreParenImpCasts());
    bool ByOperand = isa<CXXOperatorCallExpr>(Call);
    call(Callee, ByOperand ? Call->getBeginLoc() : Call->getExprLoc(), Call);
    SaveAndRestore Enclosing(Foldable, Callee->isConstexpr() ? Call : Foldable);
    if (Member && isa<CXXMemberCallExpr>(Call))
      walk(Member->getBase());
    else if (Member)
      read(Member->getBase());
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (Method && Method->isTrivial() && ByOperand)
      store(Call->getArg(0));
    for (auto [Parameter, Argument] :
         llvm::zip(Callee->parameters(), Call->arguments()))
      if (isOutParameter(*Parameter))
        store(Argument);
    for (const Expr *Argument : Call->arguments()) {
      if (Method && Method->isTrivial())
        read(Argument);
      else
        walk(Argument);
    }
  }
  void VisitCXXConstructExpr(const CXXConstructExpr *Construct) {
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    SaveAndRestore Context(MayFold, true);
    if (Constructor->isTrivial()) {
      for (const Expr *Argument : Construct->arguments())
        read(Argument);
      return;
    }
    // Before C++17 the tree has copies that no compiler makes.
    if (!Construct->isElidable())
      call(Constructor, Construct->getLocation(), Construct);
    SaveAndRestore Enclosing(Foldable,
                             Constructor->isConstexpr() ? Construct : Foldable);
    VisitStmt(Construct);
  }
  void VisitCXXInheritedCtorInitExpr(const CXXInheritedCtorInitExpr *Init) {
    call(Init->getConstructor(), Init->getLocation(), Init);
  }
  void VisitCXXBindTemporaryExpr(const CXXBindTemporaryExpr *Temporary) {
    VisitStmt(Temporary);
    destroy(Temporary->getType(), Temporary->getExprLoc());
  }
  void VisitCXXNewExpr(const CXXNewExpr *New) {
    call(New->getOperatorNew(), New->getBeginLoc(), New);
    if (New->getNumPlacementArgs())
      store(New);
    VisitStmt(New);
  }
  void VisitCXXDeleteExpr(const CXXDeleteExpr *Delete) {
    destroy(Delete->getDestroyedType(), Delete->getBeginLoc());
    call(Delete->getOperatorDelete(), Delete->getBeginLoc(), Delete);
    VisitStmt(Delete);
  }

  void VisitCastExpr(const CastExpr *Cast) {
    if (Cast->getCastKind() == CK_LValueToRValue) {
      noteFunctionIn(Cast);
      read(Cast->getSubExpr());
    } else if (Cast->getCastKind() != CK_ToVoid ||
               !variableNamedBy(Cast->getSubExpr()->IgnoreParens())) {
      walk(Cast->getSubExpr());
    }
  }
  void VisitDeclRefExpr(const DeclRefExpr *Reference) {
    if (isa<FunctionDecl>(Reference->getDecl()))
      add(Use::FunctionAddress, Reference->getLocation(), Reference,
          Reference->getDecl());
    else if (!Reference->isNonOdrUse())
      touch(Reference);
  }
  void VisitMemberExpr(const MemberExpr *Member) {
    if (!variableNamedBy(Member))
      walk(Member->getBase());
    else if (!Member->isNonOdrUse())
      touch(Member);
  }

private:
  void add(Use::Kind What, SourceLocation Loc, const Stmt *Node,
           const ValueDecl *Target = nullptr) {
    Uses.push_back({What, Caller.isValid() ? Caller : Loc, Node, Target,
                    AtCompileTime, Dead, Condition});
  }

  void store(const Expr *Place) {
    if (!isPrivate(Place))
      add(Use::Store, Place->getExprLoc(), Place->IgnoreParens());
  }

  void walkLoop(const Stmt *Loop, const Stmt *Init = nullptr,
                const Expr *Test = nullptr) {
    bool NeverRuns = Test && Constants.truthOf(Test, Init) == false;
    for (const Stmt *Part : Loop->children()) {
      SaveAndRestore Reached(
          Dead, Dead || (NeverRuns && Part != Init && Part != Test));
      SaveAndRestore Outside(Condition);
      walk(Part);
    }
  }

  void call(const FunctionDecl *Callee, SourceLocation Loc, const Stmt *Node) {
    if (Callee)
      add(Use::Call, Loc, Node, Callee);
  }

  void callThroughPointer(const CallExpr &Call) {
    const Expr *Pointer = Call.getCallee()->IgnoreParens();
    if (const auto *Bound = dyn_cast<BinaryOperator>(Pointer);
        Bound && Bound->isPtrMemOp())
      Pointer = Bound->getRHS();
    const FunctionDecl *Callee = constantFunction(Pointer, AST);
    if (Callee)
      call(Callee, Call.getExprLoc(), &Call);
    else
      store(&Call);
    SaveAndRestore Called(CalledPointer, Callee);
    VisitStmt(&Call);
  }

  /// A constant that holds a function brings it into the code.
  void noteFunctionIn(const Expr *Value) {
    if (const FunctionDecl *Held = constantFunction(Value, AST);
        Held && Held != CalledPointer)
      add(Use::FunctionAddress, Value->getExprLoc(), Value, Held);
  }

  void walkAtCompileTime(const Expr *Constant) {
    SaveAndRestore Context(AtCompileTime, true);
    walk(Constant);
  }

  void declare(const VarDecl &Variable) {
    // nvcc runs no constructor or destructor for shared memory.
    if (findCudaAnnotation(Variable, "shared"))
      return;
    if (isCompileTimeConstant(Variable))
      return walkAtCompileTime(Variable.getInit());
    walkInitializer(Variable.getInit());
    destroy(Variable.getType(), Variable.getLocation());
    if (const auto *Bindings = dyn_cast<DecompositionDecl>(&Variable))
      for (const BindingDecl *Binding : Bindings->bindings())
        if (const VarDecl *Holder = Binding->getHoldingVar())
          walk(Holder->getInit());
  }

  void branch(const Expr *Test, const Stmt *IfTrue, const Stmt *IfFalse) {
    walk(Test);
    std::optional<bool> Constant = Constants.truthOf(Test);
    bool Before = Dead;
    auto Outer = Condition;
    bool OnParameters = !Constant && testsParameter(Test);
    auto Enter = [&](const Stmt *Branch, bool Holds) {
      Dead = Before || Constant == !Holds;
      Condition = OnParameters
                      ? std::make_shared<PathCondition>(Test, Holds, Outer)
                      : Outer;
      walk(Branch);
      return std::pair(Dead, Condition);
    };
    auto [TrueLeaves, AfterTrue] = Enter(IfTrue, true);
    auto [FalseLeaves, AfterFalse] = Enter(IfFalse, false);
    Dead = TrueLeaves && FalseLeaves;
    Condition = TrueLeaves ? AfterFalse : FalseLeaves ? AfterTrue : Outer;
  }

  /// A use that needs the variable to exist in memory.
  void touch(const Expr *Name) {
    const VarDecl *Variable = variableNamedBy(Name);
    if (Variable && Variable->hasGlobalStorage() && !AtCompileTime &&
        !isFolded(Foldable, AST))
      add(Use::Variable, Name->getExprLoc(), Name, Variable);
  }

  /// An operand of which only the value is taken. nvcc copies in a constant's
  /// value, or a part of it that it can pick at compile time.
  void read(const Expr *Operand, bool PickedAtRunTime = false) {
    Operand = Operand->IgnoreParens();
    if (const VarDecl *Variable = variableNamedBy(Operand)) {
      if (Variable->hasGlobalStorage() &&
          (PickedAtRunTime || !isCompileTimeConstant(*Variable)))
        touch(Operand);
    } else if (const auto *Member = dyn_cast<MemberExpr>(Operand);
               Member && !Member->isArrow()) {
      read(Member->getBase(), PickedAtRunTime);
    } else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Operand);
               Cast && Cast->isGLValue()) {
      read(Cast->getSubExpr(), PickedAtRunTime);
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Operand);
               Choice && Choice->isGLValue()) {
      walk(Choice->getCond());
      read(Choice->getTrueExpr(), PickedAtRunTime);
      read(Choice->getFalseExpr(), PickedAtRunTime);
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Operand)) {
      readElement(*Element, PickedAtRunTime);
    } else {
      walk(Operand);
    }
  }

  void readElement(const ArraySubscriptExpr &Element, bool PickedAtRunTime) {
    const Expr *Array = Element.getBase()->IgnoreParenImpCasts();
    const Expr *Index = Element.getIdx();
    if (!Array->getType()->isArrayType() || Index->isValueDependent())
      return VisitStmt(&Element);
    // nvcc picks no element of a global array unless it is folding.
    const VarDecl *Variable = variableNamedBy(Array);
    bool NeedsArray = Variable && Variable->getDeclContext()->isFileContext() &&
                      !MayFold && !Foldable && !Dead;
    read(Array, PickedAtRunTime || NeedsArray || !Index->isEvaluatable(AST));
    walk(Index);
  }

  const ASTContext &AST;
  ConstantFolder Constants{AST};
  /// The call that a default argument is evaluated for.
  SourceLocation Caller;
  /// The innermost constexpr call around the current expression.
  const Expr *Foldable = nullptr;
  /// The function that the current call reaches through a constant.
  const FunctionDecl *CalledPointer = nullptr;
  /// nvcc computes default arguments and default member initialisers itself.
  bool InDefault = false;
  bool AtCompileTime = false;
  bool Dead = false;
  std::shared_ptr<const PathCondition> Condition;
  /// The state in which the innermost switch was entered.
  struct {
    bool Dead = false;
    std::shared_ptr<const PathCondition> Condition;
    /// Empty unless its value is constant; null if no label has it.
    std::optional<const SwitchCase *> Chosen;
    const SwitchStmt *OnParameters = nullptr;
    /// Those that lead to the current statement.
    std::vector<const SwitchCase *> Labels;
  } Switch;
};

void collectExceptions(const Stmt *Node, std::vector<Use> &Found) {
  if (!Node || isa<LambdaExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node))
    return;
  if (isa<CXXThrowExpr, CXXTryStmt>(Node))
    Found.push_back({isa<CXXThrowExpr>(Node) ? Use::Throw : Use::Try,
                     Node->getBeginLoc(), Node});
  for (const Stmt *Child : Node->children())
    collectExceptions(Child, Found);
}

void collectCalls(const Stmt *Node, std::vector<Use> &Found) {
  const auto *If = dyn_cast_or_null<IfStmt>(Node);
  if (!Node || (If && (If->isConstexpr() || If->isConsteval())) ||
      isa<LambdaExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node))
    return;
  if (const auto *Call = dyn_cast<CallExpr>(Node);
      Call && Call->getDirectCallee() && !Call->isTypeDependent() &&
      !Call->getDirectCallee()->isConstexpr())
    Found.push_back(
        {Use::Call, Call->getExprLoc(), Call, Call->getDirectCallee()});
  for (const Stmt *Child : Node->children())
    collectCalls(Child, Found);
}

} // namespace

std::vector<Use> callsInEveryInstance(const FunctionDecl &Pattern) {
  std::vector<Use> Found;
  collectCalls(Pattern.getBody(), Found);
  return Found;
}

bool isFolded(const Stmt *Call, const ASTContext &AST) {
  const auto *Value = dyn_cast_or_null<Expr>(Call);
  return Value && !Value->isValueDependent() && Value->isEvaluatable(AST);
}

std::vector<Use> usesOf(const FunctionDecl &Definition) {
  UseCollector Collector(Definition.getASTContext());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Collector.walkInitializer(Init->getInit());
  Collector.MayFold = Definition.isConstexpr();
  Collector.walkBody(Definition.getBody());
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition);
  if (Destructor && !Destructor->getParent()->isUnion()) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      Collector.destroy(Field->getType(), Destructor->getLocation());
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      Collector.destroy(Base.getType(), Destructor->getLocation());
  }
  return std::move(Collector.Uses);
}

std::vector<Use> usesOf(const VarDecl &Variable) {
  UseCollector Collector(Variable.getASTContext());
  Collector.walkInitializer(Variable.getInit());
  return std::move(Collector.Uses);
}

std::vector<Use> exceptionsWrittenIn(const FunctionDecl &Definition) {
  const FunctionDecl *Pattern = Definition.getTemplateInstantiationPattern();
  std::vector<Use> Found;
  const FunctionDecl *Written = Pattern ? Pattern : &Definition;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Written))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      collectExceptions(Init->getInit(), Found);
  collectExceptions(Written->getBody(), Found);
  return Found;
}

} // namespace cudalint
