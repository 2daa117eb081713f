#include "analysis/Syntax.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "checks/launch/Arguments.h"
#include "checks/memory/Regions.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

/// Whether the kernel subscripts \p Array, and compares something with \p
/// Count.
bool indexesUpTo(const FunctionDecl &Kernel, const ParmVarDecl *Array,
                 const ParmVarDecl *Count) {
  auto Is = [](const Expr *E, const ParmVarDecl *Parameter) {
    return referencedDecl(E->IgnoreParenImpCasts()) == Parameter;
  };
  return anyNode(Kernel.getBody(),
                 [&](const Stmt *Node) {
                   const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Node);
                   return Subscript && Is(Subscript->getBase(), Array) &&
                          !anyNode(Subscript->getIdx(), [](const Stmt *Part) {
                            const auto *Binary = dyn_cast<BinaryOperator>(Part);
                            return Binary && (Binary->getOpcode() == BO_Div ||
                                              Binary->getOpcode() == BO_Shr);
                          });
                 }) &&
         anyNode(Kernel.getBody(), [&](const Stmt *Node) {
           const auto *Test = dyn_cast<BinaryOperator>(Node);
           return Test && Test->isRelationalOp() &&
                  (Is(Test->getLHS(), Count) || Is(Test->getRHS(), Count));
         });
}

struct SizeJudge {
  Pass &P;
  Reporter &Out;
  const HostCode &Host;
  const HostTrace &Run;
  const Operation &Made;
  Program &Code = *Host.Code;
  TermPool &Terms = Code.Terms;
  const Term *Bytes = Made.Bytes.Value;

  /// The type that the user's pointer leads to. Null if it says nothing.
  QualType elementOf(const Pointer &Given) const {
    if (!Given.Written)
      return {};
    QualType Type = Given.Written->IgnoreParenCasts()->getType();
    if (Made.What == Operation::Allocates && Type->isPointerType())
      Type = Type->getPointeeType();
    if (Given.kind() != Region::Symbol || Type->isArrayType())
      Type = Code.AST.getAdjustedParameterType(Type)->getPointeeType();
    return Type.isNull() || Type->isIncompleteType() ? QualType() : Type;
  }

  bool judgePointerSize() {
    const Expr *Measured = nullptr;
    findBehind(Made.Bytes.Written, [&](const Stmt *Node) {
      const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node);
      if (Size && Size->getKind() == UETT_SizeOf && !Size->isArgumentType() &&
          Size->getTypeOfArgument()->isPointerType() &&
          referencedDecl(Size->getArgumentExpr()->IgnoreParens()))
        Measured = Size->getArgumentExpr()->IgnoreParens();
      return Measured != nullptr;
    });
    bool HasElements = false;
    for (const Pointer &Given : Made.Pointers)
      if (QualType Element = elementOf(Given); !Element.isNull()) {
        // The pointer may be what is copied, or be as large as that.
        if (Code.sizeOf(Element) == 8 || Element->isPointerType() ||
            Element->isArrayType())
          return false;
        HasElements = true;
      }
    auto IsOperand = [&](const Pointer &Given) {
      return Given.Written &&
             namedDecl(Given.Written) == referencedDecl(Measured);
    };
    if (!Measured || !HasElements || llvm::none_of(Made.Pointers, IsOperand))
      return false;
    std::string Name = nameOf(referencedDecl(Measured)).str();
    Finding &Fault = Out.report(Host.siteOf(Made), Name,
                                "'sizeof(" + Name +
                                    ")' is the 8 bytes of the pointer, not the "
                                    "size of what it points to");
    if (P.locate(Measured->getBeginLoc()).Line != Fault.Where.Line)
      Fault.Notes.push_back(
          P.note(Measured->getBeginLoc(), "it is taken here"));
    return true;
  }

  bool judgeOverrun(const Pointer &Given) {
    const Term *Room = Given.Into->Bytes;
    if (!Room || Made.What == Operation::Allocates)
      return false;
    const Term *End = Terms.binary(Op::Add, Terms.convert(Given.Offset, Long),
                                   Terms.convert(Bytes, Long));
    Polynomial Excess = Polynomial::of(End).less(Polynomial::of(Room));
    // What the allocation does not depend on may always be 0.
    Variables Known = variablesOf(Room);
    if (Excess.empty() ||
        llvm::any_of(Excess,
                     [](auto &Product) { return Product.second < 0; }) ||
        llvm::any_of(variablesOf(Excess.term(Terms)),
                     [&](const Term *T) { return !Known.contains(T); }) ||
        !Host.find(Made, Terms.less(Room, End)))
      return false;
    const Term *Beyond = Excess.term(Terms);
    reportOn(Host, Out, Made, *Given.Into,
             "'" + Made.Name + "' goes " +
                 (Beyond->IsConstant ? counted(Beyond->Value, "byte ", "bytes ")
                                     : "") +
                 "beyond the end of " + describe(*Given.Into));
    return true;
  }

  /// The launch in which Bytes is the count of the elements behind \p Given.
  const Operation *launchCounting(const Pointer &Given,
                                  int64_t &ElementSize) const {
    Polynomial Size = Polynomial::of(Bytes);
    for (const Operation &Other : Run.Operations) {
      const FunctionDecl *Kernel =
          Other.Launched ? Other.Launched->Kernel : nullptr;
      if (!Kernel || !Kernel->doesThisDeclarationHaveABody())
        continue;
      for (auto [Array, Passed] :
           llvm::zip(Kernel->parameters(), Other.Pointers))
        for (auto [Count, Parts] :
             llvm::zip(Kernel->parameters(), Other.Launched->Arguments))
          if (Passed.Into == Given.Into && Count->getType()->isIntegerType() &&
              Parts.contains(0) &&
              Polynomial::of(Parts.at(0).Latest.Symbol) == Size &&
              indexesUpTo(*Kernel, Array, Count)) {
            ElementSize = Code.sizeOf(Array->getType()->getPointeeType());
            return &Other;
          }
    }
    return nullptr;
  }

  bool judgeElements(const Pointer &Given) {
    QualType Element = elementOf(Given);
    int64_t Each = Element.isNull() ? 1 : Code.sizeOf(Element);
    const Expr *Written = Made.Bytes.Written;
    bool IsDivided = anyPart(Bytes, [](const Term *Part) {
      return Part->Kind == Op::Div || Part->Kind == Op::Shr;
    });
    if (!Written || IsDivided || !Given.Offset->is(0) ||
        findBehind(Written, llvm::IsaPred<UnaryExprOrTypeTraitExpr>) ||
        llvm::any_of(Made.Pointers, [&](const Pointer &Side) {
          return &Side != &Given && Side.Into && Side.Into->Bytes &&
                 Polynomial::of(Side.Into->Bytes) == Polynomial::of(Bytes) &&
                 (elementOf(Side).isNull() ||
                  Code.sizeOf(elementOf(Side)) != Each);
        }))
      return false;
    const Term *Room = Given.Into->Bytes;
    bool FillsRoom =
        Room && Each > 1 && !isa<IntegerLiteral>(Written->IgnoreParenCasts()) &&
        Polynomial::of(Room).multipleOf(Polynomial::of(Bytes)) == Each;
    const Operation *Launch = FillsRoom ? nullptr : launchCounting(Given, Each);
    if (!(FillsRoom || Launch) || Each < 2 || !Host.mayHappen(Made))
      return false;
    Finding &Fault = Out.report(
        Host.siteOf(Made), "elements",
        "'" + Made.Name +
            "' takes bytes, and this is a count of elements that have " +
            Twine(Each) + " each");
    if (Launch)
      Fault.Notes.push_back(P.note(Launch->At.Node->getBeginLoc(),
                                   "the kernel is given the same count here"));
    else if (Given.Into->Origin.isValid())
      Fault.Notes.push_back(
          P.note(Given.Into->Origin, "the buffer has that many elements"));
    return true;
  }

  void judgeValue() {
    const Term *Value = Made.Number.Value;
    const Expr *Written = Made.Number.Written;
    if (!Value->IsConstant || !Written || !Host.mayHappen(Made))
      return;
    auto Word = uint32_t(Value->Value);
    uint32_t Byte = Word & 0xff;
    bool IsReal =
        Written->IgnoreParenImpCasts()->getType()->isRealFloatingType();
    QualType Element = elementOf(Made.Pointers[0]);
    int64_t Each = Element.isNull() ? 1 : Code.sizeOf(Element);
    if (IsReal ? !Word
               : Word == Byte || Word == Byte * 0x01010101 ||
                     (Each <= 2 && Word == Byte * 0x0101) ||
                     (Each == 1 && int8_t(Byte) == Value->Value))
      return;
    Out.report(Host.siteOf(Made), "value",
               "'" + Made.Name + "' repeats one byte, so it writes 0x" +
                   llvm::utohexstr(uint32_t(Byte * 0x01010101), true, 8) +
                   " to each word, not " + Twine(Value->Value) +
                   (IsReal ? ".0" : ""));
  }

  void run() {
    if (Made.What == Operation::Fills)
      judgeValue();
    if (!Bytes || judgePointerSize())
      return;
    for (auto Judge : {&SizeJudge::judgeOverrun, &SizeJudge::judgeElements})
      for (const Pointer &Given : Made.Pointers)
        if (Given.Into && (this->*Judge)(Given))
          return;
  }
};

void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  for (Operation::Kind What :
       {Operation::Allocates, Operation::Copies, Operation::Fills})
    Host.forEach(What, [&](auto &Run, const Operation &Made) {
      // A template's sizeof is only guessed.
      if (!Run.Root->isTemplated())
        SizeJudge{P, Out, Host, Run, Made}.run();
    });
}

} // namespace

extern const Check SizeCheck{.Name = "cuda-memory-size",
                             .RunsOn = Side::Host,
                             .Words = MemoryWords,
                             .Run = run};

} // namespace cudalint
