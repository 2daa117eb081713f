#include "analysis/jit/Options.h"

#include "analysis/symbolic/library/Library.h"

#include <bitset>

using namespace clang;

namespace cudalint::jit {

bool isEndOfOptions(const Value &Key) {
  return Key.Source && nameOf(namedDecl(Key.Source)) == "CU_JIT_NUM_OPTIONS";
}

static const OptionInfo *optionOf(const Value &Key) {
  return isEndOfOptions(Key) ? nullptr : optionWithKey(Key.Int);
}

bool isGrowable(const Value &Array) {
  const Place *Buffer = Array.buffer();
  return Buffer && !Buffer->Type.isNull() && Buffer->Type->isRecordType() &&
         !fixedLength(Buffer->Type);
}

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
  QualType Type = Buffer->Maker ? Buffer->Maker->getType() : Buffer->Type;
  // An allocator that knows no type counts bytes.
  if (Buffer->Maker && Type->isVoidPointerType())
    return AST.CharTy;
  if (!Type.isNull() && !Type->isConstantArrayType())
    Type = firstTypeArgument(Type->getAsCXXRecordDecl());
  const ArrayType *Array = Type.isNull() ? nullptr : AST.getAsArrayType(Type);
  return Array ? Array->getElementType() : Type;
}

static std::optional<int64_t> bytesBehind(const Value &Pointer,
                                          const State &S) {
  const Place *Start = Pointer.Target;
  if (Start && Start->Kind == Place::Variable)
    return sizeOf(Start->Type, S.ast());
  if (!Pointer.index())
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
  std::optional<int64_t> Unit = sizeOf(unitOf(Buffer, S.ast()), S.ast());
  std::optional<int64_t> Length = S.lengthOf(Buffer).asNumber();
  if (!Unit || !Length || *Length < 0 || *Length > INT32_MAX)
    return std::nullopt;
  bool HasTerminator = !Buffer->Type.isNull() && isString(Buffer->Type);
  return (*Length + HasTerminator - Start->Index) * *Unit;
}

static void measureArrays(const EntryCall &At, Options &Seen, const State &S) {
  auto RoomIn = [&](const Value &Array,
                    int Position) -> std::optional<int64_t> {
    if (Array.asNumber() == 0)
      return 0;
    QualType Type = At.Arguments[Position]->getType();
    std::optional<int64_t> Bytes = bytesBehind(Array, S);
    std::optional<int64_t> Unit =
        sizeOf(QualType(Type->getPointeeOrArrayElementType(), 0), S.ast());
    return Bytes && Unit ? std::optional(*Bytes / *Unit) : std::nullopt;
  };
  Seen.KeysRoom = RoomIn(Seen.Keys, At.Entry.Keys);
  Seen.ValuesRoom = RoomIn(Seen.Values, At.Entry.Values);
  if (std::optional<int64_t> Count = Seen.Count.asNumber();
      Count && *Count >= 0) {
    if (Seen.KeysRoom > Count)
      Seen.Next.Key = S.load(Seen.Keys.Target->offset(*Count));
    if (Seen.ValuesRoom > Count)
      Seen.Next.Item = S.load(Seen.Values.Target->offset(*Count));
  }
  auto IsRepeated = [&](const Slot &Pair) {
    return std::max(Pair.Key.LoopDepth, Pair.Item.LoopDepth) > S.loopDepth();
  };
  Seen.IsFilledInLoop =
      IsRepeated(Seen.Next) || llvm::any_of(Seen.Slots, IsRepeated);
  if (Seen.Values.Target && Seen.Values.Target->isStatic()) {
    S.Run->scan(S.Truths.size());
    S.Truths.forEach([&](const Term *Condition, bool) {
      Seen.MayRunOnce |= Condition->has(FromGlobal);
    });
  }
}

/// The number of elements from a pointer to the end of its buffer, as the
/// path last saw it. That bounds the slots to read, but unlike bytesBehind() it
/// proves no overrun.
static std::optional<int64_t> lengthBehind(const Value &Pointer,
                                           const State &S) {
  std::optional<int64_t> Start = Pointer.index();
  std::optional<int64_t> Length =
      Start ? S.lengthOf(Pointer.Target->Parent).asNumber() : std::nullopt;
  return Length ? std::optional(*Length - *Start) : std::nullopt;
}

static void readOptions(const EntryCall &At, Options &Seen, State &S) {
  const EntryPoint &Entry = At.Entry;
  Seen.Count = read(At.Arguments[Entry.Count], S);
  Seen.Keys = read(At.Arguments[Entry.Keys], S);
  Seen.Values = read(At.Arguments[Entry.Values], S);
  std::optional<int64_t> KeysLength = lengthBehind(Seen.Keys, S);
  std::optional<int64_t> ValuesLength = lengthBehind(Seen.Values, S);
  Seen.IsMisaligned = isGrowable(Seen.Keys) && isGrowable(Seen.Values) &&
                      KeysLength != ValuesLength;
  std::optional<int64_t> Count = Seen.Count.asNumber();
  if (Seen.Keys.asNumber() == 0)
    Count = 0;
  const Place *Keys = S.pointee(Seen.Keys);
  const Place *Values = S.pointee(Seen.Values);
  int64_t End = std::min({Count.value_or(MaxTrackedLength), MaxTrackedLength,
                          KeysLength.value_or(MaxTrackedLength)});
  // Keys of which none is known are not worth a slot each.
  if (End > MaxPlainLength && S.storedElements(Keys->buffer()).empty())
    End = MaxPlainLength;
  Seen.HasAllKeys = Count == End;
  for (int64_t Index = 0; Index < End; ++Index) {
    const Place *Item = Values->offset(Index);
    Slot Pair{S.load(Keys->offset(Index))};
    if (!Count && !Pair.Key.has(OptionKey))
      break;
    S.Run->spend(4);
    if (Index < ValuesLength.value_or(MaxTrackedLength))
      Pair.Item = S.load(Item);
    Pair.Bytes = bytesBehind(Pair.Item, S);
    if (const Place *Buffer = Pair.Item.buffer();
        Pair.Item.index() == 0 &&
        sizeOf(unitOf(Buffer, S.ast()), S.ast()) == 1 &&
        (Buffer->Maker || !isString(Buffer->Type)))
      Pair.Length = S.lengthOf(Buffer).Sym;
    Pair.Home = Item;
    if (Pair.Key.Kind == Value::Number)
      Pair.Option = optionOf(Pair.Key);
    else
      Seen.HasAllKeys = false;
    if (Pair.Option && Pair.Option->IsOverwritten)
      S.store(Item, outputOf(At.Whole, S));
    Seen.Slots.push_back(Pair);
  }
  if (std::ssize(Seen.Slots) == MaxTrackedLength && Count != End &&
      S.load(Keys->offset(End)).has(OptionKey))
    S.Run->dependOn(S.Run->leaveGap(Limit::Length));
}

/// Containers that are passed whole end with the same option, however many they
/// held before.
static void readAppendedOptions(Options &Seen, const State &S) {
  if (!Seen.Count.Sym || Seen.Keys.index() != 0 || Seen.Values.index() != 0)
    return;
  const Place *Keys = Seen.Keys.buffer(), *Values = Seen.Values.buffer();
  if (!Seen.Count.isSameAs(S.lengthOf(Keys)) &&
      !Seen.Count.isSameAs(S.lengthOf(Values)))
    return;
  SmallVector<Value> LastKeys = tailOf(Keys, S), LastItems = tailOf(Values, S);
  for (auto [Key, Item] : llvm::zip(LastKeys, LastItems))
    if (LastKeys.size() == LastItems.size() && Key.Kind == Value::Number)
      Seen.Appended.push_back({Key, Item, optionOf(Key)});
}

static void markAsKey(Value &V) {
  V.Marked |= OptionKey;
  V.IsPinned = true;
}

namespace {

class OptionTracker : public JitTracker {
public:
  void onBind(const Expr *E, Value &V, State &) override {
    if (V.Kind == Value::Number &&
        (isKeyType(E->getType()) || keyNamed(nameOf(referencedDecl(E)))))
      markAsKey(V);
  }

  bool evalUndeclared(const Expr *E, StringRef Name, Value &V) override {
    if (std::optional<int64_t> Key = keyNamed(Name))
      markAsKey(V = {.Kind = Value::Number, .Int = *Key, .Source = E});
    return V.has(OptionKey);
  }

  bool isFixed(QualType Type) const override { return isKeyType(Type); }

  /// A value has been supplied once it is in a slot, or in a field by a key.
  void onAssign(const Place *To, Value &V, QualType Type, State &S) override {
    auto HoldsKey = [&](const Place *Part) {
      return S.Cells.lookup(Part).has(OptionKey);
    };
    V.IsPinned |= To->Kind == Place::Element
                      ? Type->isVoidPointerType()
                      : To->Kind == Place::Field &&
                            llvm::any_of(To->Parent->Parts, HoldsKey);
  }

  /// In `add(KEY, value)` or `{KEY, value}` the value is supplied right there,
  /// wherever it is stored in the end.
  void onOperands(Exprs Siblings, State &S) override {
    auto IsKey = [&](const Expr *E) {
      Value V = valueOf(E, S);
      return (E->isGLValue() && V.Target ? S.Cells.lookup(V.Target) : V)
          .has(OptionKey);
    };
    if (Siblings.size() > 1 && llvm::count_if(Siblings, IsKey) == 1)
      for (const Expr *E : Siblings)
        pin(E, S);
  }

  void onEntryPoint(EntryCall &Call, State &S) override {
    if (Call.Entry.Values < 0)
      return;
    Met.insert(Call.Record);
    Options &Given = Call.Seen.edit<Options>();
    readOptions(Call, Given, S);
    measureArrays(Call, Given, S);
    readAppendedOptions(Given, S);
    for (const Slot &Pair : Given.Slots)
      if (Pair.Home->isStatic())
        StaticSlots.insert({Call.Record, Pair.Home, Pair.Item.Source});
  }

  /// The most and the fewest options, keys without values, and each way to have
  /// two options that belong together or exclude each other.
  void measure(ArrayRef<Value> Tracked,
               SmallVector<int64_t> &Measures) const override {
    int64_t Keys = 0;
    std::bitset<64> Has;
    for (const Value &V : Tracked)
      if (V.has(OptionKey)) {
        ++Keys;
        Has.set(V.Int & 63);
      }
    llvm::append_values(Measures, Keys, std::ssize(Tracked) - 2 * Keys);
    auto AddPair = [&](std::pair<int64_t, int64_t> Both) {
      llvm::append_values(Measures, Has[Both.first] + Has[Both.second],
                          Has[Both.first] - Has[Both.second]);
    };
    llvm::for_each(SizedOptions, AddPair);
    AddPair({ThreadsPerBlockKey, TargetKey});
  }

  bool isSetUp(const State &S) override {
    bool HasKey = false;
    S.Cells.forEach(
        [&](const Place *, const Value &V) { HasKey |= V.has(OptionKey); });
    return HasKey;
  }

  void onPathEnd(const State &S, PathEnd End) override {
    if (End != PathEnd::Returns)
      return;
    S.Run->scan(StaticSlots.size());
    // Neither the driver's output, nor the value from before the call.
    for (auto [Call, Home, Before] : StaticSlots)
      if (const Expr *Now = S.Cells.lookup(Home).Source; Now && Now != Before)
        Call->edit<OptionUse>().Restored.insert(Home);
  }

  void conclude(Engine &Run, const JitCalls &) override {
    for (JitCall *Call : Met) {
      auto IsLost = [&](int Position) {
        return Run.mayHaveLostUse(Call->Arguments[Position]);
      };
      OptionUse &Use = Call->edit<OptionUse>();
      Use.MayLackKeys = IsLost(Call->Entry->Keys) || IsLost(Call->Entry->Count);
      Use.MayLackOptions = Use.MayLackKeys || IsLost(Call->Entry->Values);
    }
  }

private:
  /// The calls that take options.
  llvm::SetVector<JitCall *> Met;
  /// Their slots in static arrays, with what supplied the value.
  llvm::DenseSet<std::tuple<JitCall *, const Place *, const Expr *>>
      StaticSlots;
};

} // namespace

std::unique_ptr<JitTracker> trackOptions() {
  return std::make_unique<OptionTracker>();
}

} // namespace cudalint::jit
