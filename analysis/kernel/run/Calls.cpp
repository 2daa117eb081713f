#include "analysis/Syntax.h"
#include "analysis/kernel/run/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {

constexpr int MaxCallDepth = 24;

/// A term that is equal where two operands are.
const Term *Interpreter::summaryOf(const Value &Operand, const Stmt *At) {
  if (!Operand.Base || !Here)
    return Operand.Symbol;
  if (Operand.Base->In != Space::Local)
    return Operand.IsPlace && !Operand.Type->isFunctionType()
               ? load(Operand, At).Symbol
               : Terms.apply(BO_Comma, Long, 0, Operand.Base->Identity,
                             Operand.Symbol);
  if (Operand.IsPlace && !isAggregate(Operand.Type))
    return load(Operand, At).Symbol;
  const Term *Summary = Operand.Symbol;
  if (Operand.Base->Cells.size() > 8)
    return unknown(Long).Symbol;
  for (const auto &[Offset, Held] : Operand.Base->Cells)
    Summary = Terms.apply(BO_Comma, Long, 0, Summary, Held.on(Here).Symbol);
  return Summary;
}

Value Interpreter::resultOf(const Call &Made, unsigned Depends) {
  const Term *Operands = Made.Self && !isa<CXXConstructExpr>(Made.Node)
                             ? summaryOf(*Made.Self, Made.Node)
                             : nullptr;
  for (const Value &Operand : Made.Arguments) {
    const Term *Next = summaryOf(Operand, Made.Node);
    Operands = Operands ? Terms.apply(BO_Comma, Long, 0, Operands, Next) : Next;
  }
  QualType Type = Made.Node->getType();
  if (Type.isNull())
    Type = Code.AST.DependentTy;
  int64_t Name = Made.Function ? Code.idOf(Made.Function->getCanonicalDecl())
                               : Code.idOf(Made.Node);
  Value Outcome =
      typed(sampled(Terms.apply(Name, Code.intTypeOf(Type), Depends, Operands)),
            Type);
  if (!isAggregate(Type) && !Made.Node->isGLValue())
    return Outcome;
  Value Place = newObject(Type);
  storeCell(*Place.Base, 0, {Code.sizeOf(Type), std::move(Outcome)});
  return Place;
}

void Interpreter::clobberOperands(const Call &Made) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Function);
  if (Made.Self && !(Method && Method->isConst()))
    clobber(*Made.Self);
  for (auto [Index, Operand] : llvm::enumerate(Made.Arguments)) {
    QualType Target = Operand.Type->getPointeeType();
    if (Made.Function && Index < Made.Function->getNumParams())
      Target = Made.Function->getParamDecl(Index)->getType()->getPointeeType();
    if (!Target.isNull() && !Target.isConstQualified())
      clobber(Operand);
  }
}

Value Interpreter::enter(const Call &Made) {
  const FunctionDecl *Callee = Made.Function->getDefinition();
  llvm::SaveAndRestore Broken(MayHaveLostCode, Code.hasErrors(Callee));
  for (auto [Parameter, Given] :
       llvm::zip(Callee->parameters(), Made.Arguments))
    bind(Parameter, Given, Made.Node ? Made.Node : Callee->getBody());
  QualType Type = Callee->getReturnType();
  llvm::SaveAndRestore Results(Result, newObject(Type));
  llvm::SaveAndRestore Deeper(
      Chain, Made.Node ? Code.chain({Chain, Made.Node, Callee}) : Chain);
  // In a lambda, `this` is still that of the function around it.
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const CXXRecordDecl *Class =
      Made.Self && Method ? Method->getParent() : nullptr;
  std::optional<Value> OuterSelf;
  if (Class && Places.contains(Class))
    OuterSelf = Places[Class];
  if (Class)
    Places[Class] = *Made.Self;

  const Path *From = Here;
  size_t FirstJump = Jumps.size();
  Forks.push_back({From, Math.Steps, true});
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
      Constructor && Class)
    for (const CXXCtorInitializer *Part : Constructor->inits()) {
      Value Place = *Made.Self;
      if (const IndirectFieldDecl *Nested = Part->getIndirectMember())
        for (const NamedDecl *Field : Nested->chain())
          Place =
              evaluateMember(Place, cast<ValueDecl>(Field), Part->getInit());
      else if (Part->getMember())
        Place = evaluateMember(Place, Part->getMember(), Part->getInit());
      else if (QualType Base(Part->getBaseClass(), 0); !Base.isNull())
        Place = offsetBy(Place, offsetOf(Class, Base), Base);
      const CXXRecordDecl *Filled = classOf(Place.Type);
      if (Filled && Filled->isEmpty())
        evaluate(Part->getInit());
      else
        initialise(Place, Part->getInit());
    }
  run(Callee->getBody());
  Forks.pop_back();
  if (Made.Node)
    Jumps.resize(FirstJump);
  Here = From;
  if (OuterSelf)
    Places[Class] = *OuterSelf;

  if (Type->isReferenceType())
    return pointee(
        load(offsetBy(Result, 0,
                      Code.AST.getPointerType(Type.getNonReferenceType())),
             Made.Node));
  return Type->isVoidType() ? Value{Math.constant(0), nullptr, Type}
                            : read(Result, Made.Node);
}

/// The functions of the toolkit and the standard library that indices use.
std::optional<Value> Interpreter::modelArithmetic(const Call &Made) {
  StringRef Name = Made.Name;
  size_t Count = Made.Arguments.size();
  QualType Type = Made.Node->getType();
  auto Operand = [&](size_t Index) {
    return convert(read(Made.Arguments[Index], Made.Node), Type);
  };
  if (Count && isOneOf(Name, {"move", "forward", "__builtin_expect",
                              "__builtin_assume_aligned"}))
    return Made.Arguments[0];
  if (Count == 1 && Name == "addressof")
    return Value{Made.Arguments[0], Made.Arguments[0].Base, Type};
  bool IsMin = isOneOf(Name, {"min", "umin", "llmin", "ullmin"}),
       IsMax = isOneOf(Name, {"max", "umax", "llmax", "ullmax"});
  if (Count == 2 && (Type->isIntegerType() || Type->isDependentType()) &&
      (IsMin || IsMax || isOneOf(Name, {"__mul24", "__umul24"}))) {
    Value L = Operand(0), R = Operand(1);
    if (!L.IsPlace && !R.IsPlace)
      return typed(Math.binary(IsMin   ? Op::Min
                               : IsMax ? Op::Max
                                       : Op::Mul,
                               L, R),
                   L.Type);
  }
  bool IsCeil = Name == "ceil" || Name == "ceilf";
  if (Count != 1 || !(IsCeil || Name == "floor" || Name == "floorf"))
    return std::nullopt;
  Value Real = Operand(0);
  const Term *Symbol = Real.Symbol;
  if (!Symbol->dependsOn(OnData))
    return Real;
  if (!isRatio(Symbol))
    return std::nullopt;
  const Term *Dividend = Symbol->A;
  if (IsCeil)
    Dividend = Terms.binary(Op::Sub, Terms.binary(Op::Add, Dividend, Symbol->B),
                            Terms.constant(1));
  return typed(sampled(Terms.binary(Op::Div, Dividend, Symbol->B)), Type);
}

Value Interpreter::dispatch(Call &Made) {
  if (!isRunning())
    return unknownOf(Made.Node->getType());
  const FunctionDecl *Function = Made.Function;
  if (Function) {
    Made.Name = nameOf(Function);
    Made.InLibrary = Code.isLibrary(Function);
    Made.Library = Made.InLibrary ? outermostNamespace(Function) : "";
  }
  if (Made.InLibrary)
    if (std::optional<Value> Known = modelArithmetic(Made))
      return *Known;
  if (std::optional<Value> Known = model(Made))
    return *Known;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  int Depth = 0;
  for (const CallChain *Link = Chain; Link; Link = Link->Caller)
    Depth += Link->Callee == (Function ? Function->getDefinition() : nullptr)
                 ? MaxCallDepth
                 : 1;
  if (Function && Function->isNoReturn()) {
    halt();
    return unknownOf(Made.Node->getType());
  }
  if (Function && Function->hasBody() && Function->getDefinition() &&
      Depth < MaxCallDepth && !(Method && Method->isVirtual()) && follows(Made))
    return enter(Made);
  return callUnseen(Made);
}

Value Interpreter::evaluateCall(const CallExpr &Node) {
  // In a template, an operator that may be overloaded is a call.
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Node);
      Operator && !Node.getDirectCallee()) {
    OverloadedOperatorKind Kind = Operator->getOperator();
    bool IsStep = Kind == OO_PlusPlus || Kind == OO_MinusMinus;
    if (IsStep ||
        (Node.getNumArgs() == 1 && Kind != OO_Call && Kind != OO_Arrow))
      return evaluateUnary(
          UnaryOperator::getOverloadedOpcode(Kind, Node.getNumArgs() == 2),
          Node.getArg(0), &Node);
    if (Operator->isInfixBinaryOp())
      return evaluateBinary(BinaryOperator::getOverloadedOpcode(Kind),
                            Node.getArg(0), Node.getArg(1), &Node);
  }
  CallSyntax Syntax = *callSyntax(&Node);
  if (Syntax.Function && Syntax.Function->isConstexpr())
    if (const Term *Constant = Code.folded(&Node))
      return {Arithmetic::of(Constant), nullptr, Node.getType()};
  Call Made{&Node, Syntax.Function};
  if (Syntax.Object) {
    Value Self = evaluate(Syntax.Object);
    Made.Self =
        Syntax.Object->getType()->isPointerType() ? pointee(Self) : Self;
  } else if (const auto *Static =
                 dyn_cast<MemberExpr>(Syntax.Callee->IgnoreParenImpCasts());
             Static && Made.Function) {
    Made.Self = evaluate(Static->getBase());
  } else if (!Made.Function) {
    Made.Name = spelledName(Syntax.Callee, Code.AST);
    if (const auto *Overloads =
            dyn_cast<OverloadExpr>(Syntax.Callee->IgnoreParenImpCasts())) {
      Made.Function = onlyCandidate(Overloads);
      Made.InLibrary =
          llvm::any_of(Overloads->decls(), [&](const NamedDecl *One) {
            return !Code.P.isUserCode(One->getLocation());
          });
    } else if (const Object *Target = read(Syntax.Callee).Base) {
      Made.Function = dyn_cast_or_null<FunctionDecl>(Target->Declaration);
    }
  }
  for (const Expr *Argument : Syntax.Arguments)
    Made.Arguments.push_back(evaluate(Argument));
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Function);
  if (Method && Method->isTrivial() && Made.Self &&
      Made.Arguments.size() == 1) {
    assign(*Made.Self, Made.Arguments[0], &Node);
    return *Made.Self;
  }
  return dispatch(Made);
}

Value Interpreter::construct(const CXXConstructExpr &Node) {
  const CXXConstructorDecl *Constructor = Node.getConstructor();
  Call Made{&Node, Constructor};
  for (const Expr *Argument : Node.arguments())
    Made.Arguments.push_back(evaluate(Argument));
  Value Self = newObject(Node.getType());
  if (Node.requiresZeroInitialization())
    storeCell(*Self.Base, 0, {Code.sizeOf(Self.Type), {Math.constant(0)}});
  // The copy of a library's handle, such as a tensor, has the same sizes.
  if (Constructor->isCopyOrMoveConstructor() &&
      (Constructor->isTrivial() ||
       !Code.P.isUserCode(Constructor->getLocation()))) {
    assign(Self, Made.Arguments[0], Node.getArg(0));
  } else if (!Constructor->isTrivial() && !Self.Type->isArrayType()) {
    Made.Self = Self;
    if (Value Outcome = dispatch(Made); Outcome.IsPlace)
      return Outcome;
  }
  return Self;
}

} // namespace cudalint::kernel
