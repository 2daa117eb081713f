#include "analysis/device/EmittedCode.h"

#include "analysis/device/Constants.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {

static SmallVector<const Expr *> argumentsOf(const Stmt *Node,
                                             const FunctionDecl &Callee) {
  SmallVector<const Expr *> Arguments;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Node))
    Arguments.append(Call->arg_begin(), Call->arg_end());
  else if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Node))
    Arguments.append(Construct->arg_begin(), Construct->arg_end());
  if (isa_and_nonnull<CXXOperatorCallExpr>(Node) && isa<CXXMethodDecl>(Callee))
    Arguments.erase(Arguments.begin());
  if (Arguments.size() != Callee.getNumParams() ||
      llvm::any_of(Arguments, [](auto *E) { return E->isValueDependent(); }))
    Arguments.clear();
  return Arguments;
}

static bool rulesOut(const PathCondition &Guard, const llvm::APSInt &Value,
                     const ASTContext &AST) {
  if (!Guard.Switch)
    return Value.getBoolValue() != Guard.Holds;
  std::optional<const SwitchCase *> Label = labelFor(*Guard.Switch, Value, AST);
  return Label && !llvm::is_contained(Guard.Labels, *Label);
}

EmittedCode::EmittedCode(Pass &P) : P(P), Device(P.analysis<DeviceCode>()) {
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
  SmallVector<const Expr *> Arguments = argumentsOf(Call, *Function.Definition);
  bool AnyConstant = llvm::any_of(
      Arguments, [&](const Expr *E) { return E->isEvaluatable(P.ast()); });
  llvm::SmallDenseMap<const PathCondition *, bool> Known;
  auto Fails = [&](const PathCondition &Guard) {
    auto [Entry, IsNew] = Known.try_emplace(&Guard);
    if (APValue Value; IsNew)
      Entry->second = Guard.Test->EvaluateWithSubstitution(
                          Value, P.ast(), Function.Definition, Arguments) &&
                      Value.isInt() && rulesOut(Guard, Value.getInt(), P.ast());
    return Entry->second;
  };
  bool Skipped = false;
  for (const Use &Used : Function.Uses) {
    if (Used.Dead || Used.AtCompileTime)
      continue;
    const PathCondition *Guard = AnyConstant ? Used.Guard.get() : nullptr;
    while (Guard && !Fails(*Guard))
      Guard = Guard->Outer.get();
    Skipped |= Guard != nullptr;
    if (!Guard && Live.insert(&Used).second)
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
