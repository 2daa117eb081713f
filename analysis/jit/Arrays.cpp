// How much room option arrays and buffers have, and whether they are fit for
// the next call.
#include "analysis/jit/Interpreter.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::jit {

static std::optional<int64_t> sizeOf(QualType Type, const ASTContext &AST) {
  if (Type.isNull() || Type->isDependentType() || !Type->isScalarType() ||
      Type->isIncompleteType())
    return std::nullopt;
  return AST.getTypeSizeInChars(Type).getQuantity();
}

/// The unit in which the length of a buffer is counted.
static QualType unitOf(const Place *Buffer, const ASTContext &AST) {
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Buffer->Maker))
    return New->getAllocatedType();
  if (calledName(Buffer->Maker).contains("alloc"))
    return AST.CharTy;
  QualType Type = Buffer->Maker ? Buffer->Maker->getType() : Buffer->Type;
  if (Type.isNull())
    return {};
  if (const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Type->getAsCXXRecordDecl())) {
    const TemplateArgument &First = Instance->getTemplateArgs()[0];
    if (First.getKind() != TemplateArgument::Type)
      return {};
    Type = First.getAsType();
  } else if (!Type->isConstantArrayType()) {
    return {};
  }
  const ArrayType *Array = AST.getAsArrayType(Type);
  return Array ? Array->getElementType() : Type;
}

std::optional<int64_t> Interpreter::bytesBehind(const Value &Pointer,
                                                const State &S) const {
  const Place *Start = Pointer.Target;
  if (Start && Start->Kind == Place::Variable)
    return sizeOf(Start->Type, AST);
  if (!Start || Start->Kind != Place::Element ||
      Start->Index == Place::AnyIndex)
    return std::nullopt;
  const Place *Buffer = Start->Parent;
  std::optional<int64_t> Fixed = fixedLength(Buffer->Type);
  // Others may grow a global container, and a last member may be longer than it
  // is declared.
  if (Fixed ? Buffer->Kind == Place::Field && *Fixed <= 1
            : Buffer->isStatic() && !Buffer->Type.isNull() &&
                  !Buffer->Type.isConstQualified() &&
                  !cast<VarDecl>(Buffer->root()->Decl)->isStaticLocal())
    return std::nullopt;
  std::optional<int64_t> Unit = sizeOf(unitOf(Buffer, AST), AST);
  std::optional<int64_t> Length = S.lengthOf(Buffer).asNumber();
  if (!Unit || !Length || *Length < 0 || *Length > INT32_MAX)
    return std::nullopt;
  bool HasTerminator = !Buffer->Type.isNull() && isString(Buffer->Type);
  return (*Length + HasTerminator - Start->Index) * *Unit;
}

static bool dependsOnGlobal(const Term *Condition, unsigned Depth = 6) {
  return Condition->Kind == Term::Global ||
         (Depth > 0 && Condition->Kind != Term::Stored &&
          llvm::any_of(Condition->Operands, [&](const Term *Operand) {
            return dependsOnGlobal(Operand, Depth - 1);
          }));
}

void Interpreter::measureArrays(const Step &At, Arrival &Seen, const State &S) {
  auto RoomIn = [&](const Value &Array,
                    int Position) -> std::optional<int64_t> {
    if (Array.asNumber() == 0)
      return 0;
    QualType Type = At.Arguments[Position]->getType();
    std::optional<int64_t> Bytes = bytesBehind(Array, S);
    std::optional<int64_t> Unit =
        sizeOf(QualType(Type->getPointeeOrArrayElementType(), 0), AST);
    return Bytes && Unit ? std::optional(*Bytes / *Unit) : std::nullopt;
  };
  Seen.KeysRoom = RoomIn(Seen.Keys, At.Entry->Keys);
  Seen.ValuesRoom = RoomIn(Seen.Values, At.Entry->Values);
  if (std::optional<int64_t> Count = Seen.Count.asNumber();
      Count && *Count >= 0) {
    if (Seen.KeysRoom > Count)
      Seen.Next.Key = S.load(World.offset(Seen.Keys.Target, Count));
    if (Seen.ValuesRoom > Count)
      Seen.Next.Item = S.load(World.offset(Seen.Values.Target, Count));
  }
  for (Slot &Pair : Seen.Slots) {
    const Place *Start = Pair.Item.Target;
    if (Start && Start->Kind == Place::Element && Start->Index == 0 &&
        sizeOf(unitOf(Start->Parent, AST), AST) == 1 &&
        (Start->Parent->Maker || !isString(Start->Parent->Type)))
      Pair.Length = S.lengthOf(Start->Parent).Sym;
  }
  auto IsRepeated = [&](const Slot &Pair) {
    return std::max(Pair.Key.LoopDepth, Pair.Item.LoopDepth) > loopDepth(S);
  };
  Seen.IsFilledInLoop =
      IsRepeated(Seen.Next) || llvm::any_of(Seen.Slots, IsRepeated);
  if (Seen.Values.Target && Seen.Values.Target->isStatic())
    Seen.MayRunOnce = llvm::any_of(
        S.Truths, [](auto &Known) { return dependsOnGlobal(Known.first); });
}

void Interpreter::noteRestoredSlots(const State &S) {
  for (const auto &Known : Met) {
    Step &Each = *Known.second;
    for (const Arrival &Seen : Each.Arrivals)
      for (const Slot &Pair : Seen.Slots) {
        // Neither the driver's output, nor the value from before the call.
        Value Now = S.Cells.lookup(Pair.Home);
        if (Pair.Home->isStatic() && Now.Source &&
            Now.Source != Pair.Item.Source &&
            !llvm::is_contained(Each.Restored, Pair.Home))
          Each.Restored.push_back(Pair.Home);
      }
  }
}

} // namespace cudalint::jit
