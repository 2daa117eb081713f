#include "analysis/device/EmittedCode.h"

#include "analysis/Syntax.h"
#include "analysis/device/Constants.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {

static SmallVector<const Expr *> argumentsOf(const Stmt *Node,
                                             const FunctionDecl &Callee) {
  SmallVector<const Expr *> Arguments;
  if (isa_and_nonnull<CallExpr>(Node))
    Arguments.append(callSyntax(Node)->Arguments);
  else if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Node))
    Arguments.append(Construct->arg_begin(), Construct->arg_end());
  if (Arguments.size() != Callee.getNumParams() ||
      llvm::any_of(Arguments, [](auto *E) { return E->isValueDependent(); }))
    Arguments.clear();
  return Arguments;
}

static bool contradicts(const PathCondition &Condition,
                        const llvm::APSInt &Value, const ASTContext &AST) {
  if (!Condition.Switch)
    return Value.getBoolValue() != Condition.Holds;
  std::optional<const SwitchCase *> Label =
      labelFor(*Condition.Switch, Value, AST);
  return Label && !llvm::is_contained(Condition.Labels, *Label);
}

ConstantCall::ConstantCall(const FunctionDecl &Definition, const Stmt *Call)
    : Definition(Definition), Arguments(argumentsOf(Call, Definition)) {
  if (llvm::none_of(Arguments, [&](const Expr *Argument) {
        return Argument->isEvaluatable(Definition.getASTContext());
      }))
    Arguments.clear();
}

bool ConstantCall::rulesOut(const Use &Used) {
  ASTContext &AST = Definition.getASTContext();
  for (const PathCondition *Condition = Used.Condition.get();
       Condition && !Arguments.empty(); Condition = Condition->Outer.get()) {
    auto [Entry, IsNew] = Fails.try_emplace(Condition);
    if (APValue Value; IsNew)
      Entry->second =
          Condition->Test->EvaluateWithSubstitution(Value, AST, &Definition,
                                                    Arguments) &&
          Value.isInt() && contradicts(*Condition, Value.getInt(), AST);
    if (Entry->second)
      return true;
  }
  return false;
}

EmittedCode::EmittedCode(Pass &P) : Device(P.analysis<DeviceCode>()) {
  for (const DeviceFunction &Function : Device.functions()) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Function.Definition);
    if (Function.Space == ExecutionSpace::Kernel || Function.InVariable ||
        (!Function.Caller && P.settings().EmitsUncalled) ||
        (Method && Method->isVirtual() && !Function.Dead &&
         Function.root().Space == ExecutionSpace::Kernel))
      enter(Function, nullptr);
  }
  while (!Pending.empty()) {
    const Use &Used = *Pending.back();
    Pending.pop_back();
    if (const DeviceFunction *Callee = calleeOf(Used))
      enter(*Callee, Used.What == Use::Call ? Used.Node : nullptr);
  }
}

void EmittedCode::enter(const DeviceFunction &Function, const Stmt *Call) {
  if (Whole.contains(&Function))
    return;
  ConstantCall Given(*Function.Definition, Call);
  bool Skipped = false;
  for (const Use &Used : Function.Uses) {
    if (Used.Dead || Used.AtCompileTime)
      continue;
    if (Given.rulesOut(Used))
      Skipped = true;
    else if (Live.insert(&Used).second)
      Pending.push_back(&Used);
  }
  if (!Skipped)
    Whole.insert(&Function);
}

std::vector<const DeviceFunction *>
EmittedCode::closure(const DeviceFunction &Kernel) const {
  llvm::SetVector<const DeviceFunction *, std::vector<const DeviceFunction *>>
      Run;
  Run.insert(&Kernel);
  for (size_t I = 0; I < Run.size(); ++I)
    for (const Use &Used : usesOf(*Run[I]))
      if (const DeviceFunction *Callee = calleeOf(Used);
          Callee && Callee->Space != ExecutionSpace::Kernel)
        Run.insert(Callee);
  return Run.takeVector();
}

} // namespace cudalint
