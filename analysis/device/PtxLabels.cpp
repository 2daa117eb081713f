#include "analysis/device/PtxLabels.h"

#include "analysis/Syntax.h"
#include "analysis/device/Constants.h"
#include "analysis/device/EmittedCode.h"
#include "analysis/device/InlinePtx.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint {
namespace {

/// A loop that may be unrolled, around some node.
struct Loop {
  SourceLocation Loc;
  bool HasPragma = false;
};

class LoopFinder {
public:
  explicit LoopFinder(const FunctionDecl &Function)
      : Constants(Function.getASTContext()) {
    walk(Function.getBody(), {}, nullptr);
  }

  llvm::DenseMap<const Stmt *, Loop> Around;

private:
  void walk(const Stmt *Node, Loop Outer, const LoopHintAttr *Hint) {
    if (!Node)
      return;
    if (const auto *Hinted = dyn_cast<AttributedStmt>(Node))
      return walk(Hinted->getSubStmt(), Outer,
                  getSpecificAttr<const LoopHintAttr>(Hinted->getAttrs()));
    if (Outer.Loc.isValid())
      Around[Node] = Outer;
    if (!Outer.HasPragma && mayBeUnrolled(*Node, Hint))
      Outer = {Node->getBeginLoc(), Hint != nullptr};
    for (const Stmt *Child : Node->children())
      walk(Child, Outer, nullptr);
  }

  /// With no pragma, nvcc unrolls the loops that count, and leaves those that
  /// wait for data.
  bool mayBeUnrolled(const Stmt &Node, const LoopHintAttr *Hint) {
    if (Hint &&
        (Hint->getState() == LoopHintAttr::Disable ||
         (Hint->getValue() && Constants.valueOf(Hint->getValue()) == 1)))
      return false;
    const auto *For = dyn_cast<ForStmt>(&Node);
    if (!For)
      return Hint || isa<CXXForRangeStmt>(Node);
    const auto *Test = dyn_cast_or_null<BinaryOperator>(For->getCond());
    if (!Test || !Test->isComparisonOp() || !For->getInc())
      return false;
    auto First = Constants.valueOf(Test->getLHS(), For->getInit()),
         Bound = Constants.valueOf(Test->getRHS());
    if (!First || !Bound)
      return true;
    const auto *Stride = dyn_cast<CompoundAssignOperator>(For->getInc());
    auto Step = Stride && Stride->getOpcode() == BO_AddAssign
                    ? Constants.valueOf(Stride->getRHS())
                    : std::nullopt;
    return std::abs(Bound->getExtValue() - First->getExtValue()) +
               (Test->getOpcode() == BO_LE || Test->getOpcode() == BO_GE) >
           (Step ? Step->getExtValue() : 1);
  }

  ConstantFolder Constants;
};

/// The labels of one function's PTX. Their Cause is invalid while they come
/// only once.
using Labels = std::map<std::string, RepeatedLabel>;

class LabelFinder {
public:
  explicit LabelFinder(Pass &P) : P(P) {}

  const Labels &labelsOf(const DeviceFunction &Function) {
    auto [Entry, IsNew] = Known.try_emplace(&Function);
    if (!IsNew)
      return Entry->second;
    Labels Found;
    std::optional<LoopFinder> Loops;
    // A statement may open braces that a later one closes.
    int Depth = 0;
    for (const Use &Used : Emitted.usesOf(Function))
      for (auto [Name, Label] : labelsOf(Used, Function, Depth)) {
        if (!Loops)
          Loops.emplace(*Function.Definition);
        if (Loop Outer = Loops->Around.lookup(Used.Node);
            Outer.Loc.isValid() && P.settings().Optimizes)
          repeat(Label, Outer.Loc, !Outer.HasPragma);
        if (auto [First, IsFirst] = Found.try_emplace(Name, Label); !IsFirst)
          repeat(First->second, Used.Loc, false);
      }
    return Entry->second = std::move(Found);
  }

private:
  static void repeat(RepeatedLabel &Label, SourceLocation Cause,
                     bool IsUnsure) {
    if (Label.Cause.isValid() && !(Label.IsUpToOptimizer && !IsUnsure))
      return;
    Label.Cause = Cause;
    Label.IsUpToOptimizer = IsUnsure;
  }

  Labels labelsOf(const Use &Used, const DeviceFunction &Function, int &Depth) {
    if (const DeviceFunction *Callee = Emitted.calleeOf(Used))
      return Used.What == Use::Call && Depth == 0 && isInlined(*Callee)
                 ? labelsOf(*Callee)
                 : Labels();
    Labels Found;
    if (Used.What != Use::Asm)
      return Found;
    const auto *Asm = cast<GCCAsmStmt>(Used.Node);
    PtxScope Scope = outermostScopeOf(Asm->getAsmString(), Depth);
    Depth = Scope.DepthAfter;
    for (const std::string &Name : Scope.Labels)
      Found[Name] = {.Name = Name,
                     .Asm = Asm,
                     .In = &Function,
                     .StandsAlone =
                         !Scope.Declares && Depth == 0 &&
                         isSelfContained(*Asm, Scope.Labels, Function)};
    return Found;
  }

  /// Whether no other statement of \p Function jumps to one of \p Names.
  static bool isSelfContained(const GCCAsmStmt &Asm,
                              ArrayRef<std::string> Names,
                              const DeviceFunction &Function) {
    return llvm::none_of(Function.Uses, [&](const Use &Other) {
      if (Other.What != Use::Asm || Other.Node == &Asm)
        return false;
      std::string Text = cast<GCCAsmStmt>(Other.Node)->getAsmString();
      return llvm::any_of(Names, [&](StringRef Name) {
        return StringRef(Text).contains(Name) &&
               !llvm::is_contained(outermostScopeOf(Text, 0).Labels, Name);
      });
    });
  }

  bool isInlined(const DeviceFunction &Callee) const {
    const FunctionDecl &Latest = *Callee.Definition->getMostRecentDecl();
    return Callee.Space != ExecutionSpace::Kernel &&
           !Latest.hasAttr<NoInlineAttr>() &&
           (P.settings().Optimizes || Latest.hasAttr<AlwaysInlineAttr>());
  }

  Pass &P;
  const EmittedCode &Emitted = P.analysis<EmittedCode>();
  std::map<const DeviceFunction *, Labels> Known;
};

} // namespace

std::vector<RepeatedLabel> findRepeatedLabels(Pass &P) {
  LabelFinder Finder(P);
  std::vector<RepeatedLabel> Found;
  for (const DeviceFunction &Function : P.analysis<DeviceCode>().functions())
    for (const auto &[Name, Label] : Finder.labelsOf(Function))
      if (Label.Cause.isValid() &&
          !std::ranges::count(Found, Label.Asm, &RepeatedLabel::Asm))
        Found.push_back(Label);
  return Found;
}

} // namespace cudalint
