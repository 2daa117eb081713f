#include "analysis/Syntax.h"
#include "analysis/kernel/Strides.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/kernel/Explain.h"
#include "checks/kernel/Widen.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

int64_t largestOf(IntType Type) {
  return Type.IsSigned ? INT32_MAX : UINT32_MAX;
}

/// A launch in which \p Wide is above \p Most when \p Made happens.
std::optional<Sample> exceeding(const Study &Done, const Event &Made,
                                const Term *Wide, int64_t Most) {
  TermPool &Terms = Done.Code.Terms;
  unsigned Depends = Wide->Depends;
  for (int Axis = 0; Axis < 3; ++Axis)
    if (Wide->dependsOn(OnBlockX << Axis))
      Depends |= Done.Given.Grid[Axis]->Depends;
  if (Depends & (OnData | OnUnseen) || Done.Given.IsDoubted)
    return std::nullopt;
  return Done.findAmongLarge(
      {Made.Condition, Terms.less(Terms.constant(Most), Wide)});
}

bool takesWideCount(const Study &Done) {
  return llvm::any_of(Done.Kernel.parameters(),
                      [&](const ParmVarDecl *Parameter) {
                        return Parameter->getType()->isIntegerType() &&
                               Done.Code.sizeOf(Parameter->getType()) == 8;
                      });
}

/// \p Wide is an expression that the code takes in 64 bits.
void checkProducts(Pass &P, const Study &Done, Spot Wide, QualType Type,
                   const std::map<Spot, const Event *> &Operations,
                   Reporter &Out) {
  TermPool &Terms = Done.Code.Terms;
  const auto *Whole = cast<Expr>(Wide.Node);
  for (const BinaryOperator *Product : narrowProductsIn(Whole, P.ast())) {
    auto Found = Operations.find({Product, Wide.Through});
    if (Found == Operations.end() || !P.isUserCode(Product->getOperatorLoc()))
      continue;
    const Event &Made = *Found->second;
    bool HasSize =
        llvm::any_of(std::array{Made.Left, Made.Right}, [](const Term *Factor) {
          return Factor->bare()->Kind == Op::Input;
        });
    // With no launch to go by, the kernel must show that its data can be large.
    if (!Made.Result->dependsOn(OnBlock | OnGridDim) ||
        (!Done.Given.Node && !takesWideCount(Done) && !HasSize))
      continue;
    const Term *Exact = Terms.binary(
        Made.Result->Kind == Op::Shl ? Op::Shl : Op::Mul,
        Terms.convert(Made.Left, Long), Terms.convert(Made.Right, Long));
    std::optional<Sample> Values =
        exceeding(Done, Made, Exact, largestOf(Made.Left->Type));
    if (!Values)
      continue;
    Finding &Fault = reportAt(
        Done, Out, Made.At, "product",
        "this product is computed in 32 bits and only then widened; for " +
            threadInGrid(Done, *Values) + " it is " +
            Twine(*Values->evaluate(Made.Left)) + " " +
            Product->getOpcodeStr() + " " +
            Twine(*Values->evaluate(Made.Right)) + ", which overflows");
    showLaunch(Done, Fault, *Values, Witness::Index);
    // An unsigned difference may be meant to wrap.
    FixBuilder Fix(P, "widen before multiplying",
                   !anyNode(Whole, [](const Stmt *Node) {
                     const auto *Binary = dyn_cast<BinaryOperator>(Node);
                     return Binary && Binary->getOpcode() == BO_Sub;
                   }));
    widenProducts(P, Fix, Whole, wideTypeName(Type));
    Fix.offer(Fault);
    return;
  }
}

void checkCounter(Pass &P, const Study &Done, const StrideLoop &Walk,
                  Reporter &Out) {
  const auto *Step = dyn_cast<BinaryOperator>(Walk.Step->At.Node);
  IntType Counter = Step ? Done.Code.intTypeOf(
                               Step->getLHS()->IgnoreParenImpCasts()->getType())
                         : Long;
  if (!Walk.spansGrid() || Walk.Limit->Type.Bits != 64 || Counter.Bits != 32)
    return;
  int64_t Most = largestOf(Counter);
  std::optional<Sample> Values = exceeding(Done, *Walk.Test, Walk.Limit, Most);
  if (!Values)
    return;
  Finding &Fault =
      reportAt(Done, Out, Walk.Test->At, "counter",
               "this loop counts in 32 bits up to a 64-bit limit, and "
               "overflows before it reaches " +
                   Twine(*Values->evaluate(Walk.Limit)));
  showLaunch(Done, Fault, *Values, Witness::Index);
  const auto *For = dyn_cast<ForStmt>(Walk.Whole->Statement);
  const auto *Test = dyn_cast<BinaryOperator>(Walk.Test->At.Node);
  auto Counters = For && For->getInit() ? variablesIn(For->getInit())
                                        : decltype(variablesIn(For))();
  if (!Test || Counters.size() != 1 || !Counters[0]->getInit())
    return;
  // The counter's type may choose overloads, or a format of printf.
  FixBuilder Fix(P, "count in 64 bits", /*Safe=*/false);
  std::string Type = wideTypeName(Test->getRHS()->getType());
  Fix.replace(writtenRange(P, {Counters[0]->getBeginLoc(),
                               Counters[0]->getTypeSpecEndLoc()}),
              Type);
  widenProducts(P, Fix, Counters[0]->getInit(), Type);
  Fix.offer(Fault);
}

/// An index in 32 bits, which a guard outside any loop compares with a count
/// in 64.
void checkGuard(const Study &Done, const Guard &Bound, Reporter &Out) {
  const auto *Test = dyn_cast<BinaryOperator>(Bound.Test->At.Node);
  const Term *Narrow = Bound.Index->A;
  if (!Test || Bound.Test->In || !Done.Given.Node ||
      Bound.Index->Kind != Op::Convert || Bound.Index->Type.Bits != 64 ||
      Narrow->Type.Bits != 32 || !Narrow->dependsOn(OnBlock) ||
      llvm::none_of(Test->children(), [&](const Stmt *Side) {
        return Done.Code.sizeOf(
                   cast<Expr>(Side)->IgnoreParenImpCasts()->getType()) == 4;
      }))
    return;
  TermPool &Terms = Done.Code.Terms;
  const Term *Exact = Polynomial::of(Narrow).term(Terms);
  std::optional<Sample> Values =
      exceeding(Done, *Bound.Test,
                Terms.binary(Op::Min, Exact, Terms.convert(Bound.Limit, Long)),
                largestOf(Narrow->Type));
  auto Defined = llvm::find_if(Done.Traced.Events, [&](const Event &Made) {
    return Made.What == Event::Definition &&
           Made.Left->bare() == Narrow->bare();
  });
  if (!Values || Defined == Done.Traced.Events.end())
    return;
  Finding &Fault =
      reportAt(Done, Out, Defined->At, "index",
               "this index has 32 bits and its limit 64; for " +
                   threadInGrid(Done, *Values) + " it would be " +
                   Twine(*Values->evaluate(Exact)) + ", which overflows");
  noteAt(Done, Fault, Bound.Test->At, "it is compared with the limit here");
  showLaunch(Done, Fault, *Values, Witness::Index);
}

void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>()) {
    if (Done.IsVoid)
      continue;
    std::map<Spot, const Event *> Operations;
    for (const Event &Made : Done.Traced.Events) {
      const auto *E = dyn_cast<Expr>(Made.At.Node);
      const auto *Cast = dyn_cast<ImplicitCastExpr>(Made.At.Node);
      if (Made.Result)
        Operations.emplace(Made.At, &Made);
      else if (E && E->getType()->isIntegerType() && Made.Left &&
               Made.Left->Type.Bits == 64 && Made.What == Event::Definition)
        checkProducts(P, Done, Made.At, E->getType(), Operations, Out);
      else if (Made.What == Event::Widening && Cast &&
               Cast->isPartOfExplicitCast())
        checkProducts(P, Done, Made.At, Cast->getType(), Operations, Out);
    }
    for (const StrideLoop &Walk : strideLoopsIn(Done.Traced, Done.Code.Terms))
      checkCounter(P, Done, Walk, Out);
    for (const Guard &Bound : guardsIn(Done.Traced, Done.Code.Terms))
      checkGuard(Done, Bound, Out);
  }
}

} // namespace

extern const Check IndexOverflowCheck{.Name = "cuda-kernel-index-overflow",
                                      .Level = Severity::Warning,
                                      .RunsOn = Side::Device,
                                      .StudiesKernels = true,
                                      .Run = run};

} // namespace cudalint
