// Where the host's pointers lead: its variables, its heap and its vectors.
#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "analysis/kernel/host/HostRun.h"

using namespace clang;

namespace cudalint::kernel {

static Region regionFor(const Object &Memory, Program &Code) {
  if (Memory.In == Space::Function)
    return {Region::Kernel, {}, nameOf(Memory.Declaration)};
  const auto *Variable = dyn_cast_or_null<VarDecl>(Memory.Declaration);
  // A lambda that runs alone does not know what it has captured.
  if (!Variable || Variable->getType()->isReferenceType() ||
      Variable->isInvalidDecl() ||
      Variable->hasLocalStorage() != (Memory.In == Space::Local))
    return {};
  Region Made{Region::Variable, Variable->getLocation(), nameOf(Variable)};
  if (findCudaAnnotation(*Variable, "managed"))
    Made.What = Region::Managed;
  else if (Variable->hasGlobalStorage() && !isHostVariable(*Variable))
    Made.What = Region::Symbol;
  else if (Variable->hasExternalStorage())
    Made.MayBeRegistered = true;
  if (QualType Type = Variable->getType(); !Type->isDependentType() &&
                                           !Type->isIncompleteType() &&
                                           Type->isConstantSizeType())
    Made.Bytes = Code.Terms.constant(Code.sizeOf(Type));
  return Made;
}

Region *HostRun::regionOf(const Object *Memory) {
  if (!Memory)
    return nullptr;
  Region *&Known =
      (Memory->In == Space::Local ? LocalRegions : Host.RegionOf)[Memory];
  if (!Known)
    Known = &Host.Regions.emplace_back(regionFor(*Memory, Code));
  return Known;
}

Pointer HostRun::pointerOf(const Value &Given, const Expr *Written) {
  const Term *Identity = Given.Base ? Given.Base->Identity : nullptr;
  return {regionOf(Given.Base), exact(Given.Symbol), Written,
          Identity && Identity->dependsOn(OnInput)};
}

Value HostRun::allocate(Region Made, QualType Type) {
  Object *Buffer = Code.bufferAt(fresh(Long, 0));
  Buffer->Bytes = Made.Bytes;
  Buffer->Exists = Terms.truth(true);
  *regionOf(Buffer) = Made;
  return {Math.constant(0), Buffer, Type};
}

void HostRun::handOn(const Value &Given) {
  if (!Given.Base)
    return;
  regionOf(Given.Base)->MayBeRegistered = true;
  // It may be the address of a pointer, or a vector.
  for (const auto &[Offset, Held] : Given.Base->Cells)
    if (Held.Latest.Base)
      regionOf(Held.Latest.Base)->MayBeRegistered = true;
}

void HostRun::touch(const Stmt *Node, const Value &Place, int64_t, Access,
                    const Term *) {
  // A call that is given a reference need not read it.
  if (Place.Base && Place.Base->In == Space::Global && Node &&
      !isa<CallExpr, CXXConstructExpr, RecoveryExpr>(Node) &&
      regionOf(Place.Base)->What == Region::Device)
    add(Operation::Touches, Node, "").Pointers = {pointerOf(Place, nullptr)};
}

std::optional<Value> HostRun::modelNewOrDelete(const Expr *E) {
  const auto *New = dyn_cast<CXXNewExpr>(E);
  const FunctionDecl *Operator =
      New ? New->getOperatorNew() : cast<CXXDeleteExpr>(E)->getOperatorDelete();
  if (!Operator || !Operator->isReplaceableGlobalAllocationFunction() ||
      Operator->hasBody())
    return std::nullopt;
  if (!New) {
    const Expr *Written = cast<CXXDeleteExpr>(E)->getArgument();
    Pointer Freed = pointerOf(read(Written), Written);
    add(Operation::Frees, E, "delete").Pointers = {Freed};
    return unknownOf(E->getType());
  }
  const Term *Bytes = Terms.constant(Code.sizeOf(New->getAllocatedType()));
  if (std::optional<const Expr *> Count = New->getArraySize())
    Bytes =
        Terms.binary(Op::Mul, Terms.convert(read(*Count).Symbol, Long), Bytes);
  if (New->hasInitializer())
    evaluate(New->getInitializer());
  return allocate({Region::New, E->getBeginLoc(), "new", exact(Bytes)},
                  E->getType());
}

std::optional<Value> HostRun::modelHostMemory(const Call &Made) {
  StringRef Name = Made.Name;
  ArrayRef<Value> Given = Made.Arguments;
  if (!Made.Library.empty() && Made.Library != "std")
    return std::nullopt;
  auto Size = [&](size_t Index) {
    return Terms.convert(read(Given[Index], Made.Node).Symbol, Long);
  };
  auto Allocate = [&](const Term *Bytes) {
    return allocate(
        {Region::Malloc, Made.Node->getBeginLoc(), Name, exact(Bytes)},
        Code.AST.VoidPtrTy);
  };
  if (Name == "malloc" && Given.size() == 1)
    return Allocate(Size(0));
  if (Name == "calloc" && Given.size() == 2)
    return Allocate(Terms.binary(Op::Mul, Size(0), Size(1)));
  if (Name == "aligned_alloc" && Given.size() == 2)
    return Allocate(Size(1));
  if (Name == "free" && Given.size() == 1) {
    Pointer Freed =
        pointerOf(read(Given[0], Made.Node), writtenArgument(Made, 0));
    add(Operation::Frees, Made.Node, Name).Pointers = {Freed};
  }
  if (isOneOf(Name, {"memcpy", "memmove", "memset", "memcmp", "strcpy", "fread",
                     "fwrite", "copy", "copy_n", "fill", "fill_n", "iota",
                     "sort", "accumulate", "transform", "equal", "generate",
                     "max_element", "min_element"}))
    for (auto [Index, Each] : llvm::enumerate(Given))
      if (isPointer(Each) && Each.Base &&
          regionOf(Each.Base)->What == Region::Device)
        add(Operation::Touches, Made.Node, Name).Pointers = {
            pointerOf(Each, writtenArgument(Made, Index))};
  return std::nullopt;
}

/// A std::vector is kept as its address and its length. What changes it makes
/// both unknown, as it does for any object.
std::optional<Value> HostRun::modelVector(const Call &Made) {
  const Value &Self = *Made.Self;
  if (!Made.Function || !Self.IsPlace || !Self.Base ||
      standardClassName(Self.Type) != "vector")
    return std::nullopt;
  SmallVector<QualType> Types = typeArgumentsOf(Self.Type);
  if (Types.size() != 2 || Types[0]->isBooleanType())
    return std::nullopt;
  const ASTContext &AST = Code.AST;
  Value Address = offsetBy(Self, 0, Code.AST.getPointerType(Types[0])),
        Length = offsetBy(Self, 8, AST.UnsignedLongTy);
  bool HasCount = !Made.Arguments.empty() && !Made.Arguments[0].IsPlace &&
                  Made.Arguments[0].Type->isIntegerType();
  if (isa<CXXConstructorDecl>(Made.Function) ||
      (Made.Name == "resize" && HasCount)) {
    assign(Address, unknownOf(Address.Type), Made.Node);
    assign(Length, HasCount ? Made.Arguments[0] : unknownOf(Length.Type),
           Made.Node);
    return Self;
  }
  if (Made.Name == "size")
    return load(Length, Made.Node);
  bool IsSubscript = Made.Function->getOverloadedOperator() == OO_Subscript;
  if (!IsSubscript && !isOneOf(Made.Name, {"data", "front"}))
    return isOneOf(Made.Name, {"begin", "end", "back", "at"})
               ? std::optional(resultOf(Made, OnUnseen))
               : std::nullopt;
  Value First = load(Address, Made.Node);
  if (Region *Storage = regionOf(First.Base); Storage && !Storage->Bytes) {
    const Region &Holder = *regionOf(Self.Base);
    if (Holder.What == Region::Variable &&
        standardClassName(Types[1]) == "allocator")
      *Storage = {Region::Vector, Holder.Origin, Holder.Name, nullptr,
                  Holder.MayBeRegistered};
    Storage->Bytes = exact(Terms.binary(
        Op::Mul, Terms.convert(load(Length, Made.Node).Symbol, Long),
        Terms.constant(Code.sizeOf(Types[0]))));
  }
  if (IsSubscript)
    First =
        operate(BO_Add, First, read(Made.Arguments[0], Made.Node), Made.Node);
  return Made.Name == "data" ? First : pointee(First);
}

} // namespace cudalint::kernel
