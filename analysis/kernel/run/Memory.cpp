#include "analysis/Syntax.h"
#include "analysis/kernel/run/Interpreter.h"

using namespace clang;

namespace cudalint::kernel {

/// The names of the functions that give some of a value's bytes, and what
/// memory holds.
constexpr int64_t BytesOf = 100, ContentsOf = 101;

Value Interpreter::placeOf(Object *Memory, QualType Type) {
  return {Math.constant(0), Memory, Type, true};
}

Value Interpreter::newObject(QualType Type, const ValueDecl *Declaration) {
  Object &Made =
      Locals.emplace_back(Object{.In = Space::Local,
                                 .Declaration = Declaration,
                                 .BornOn = Here ? Here : Ways.start(),
                                 .BornAt = Math.Steps});
  if (Declaration && Type->isConstantArrayType() && !Type->isDependentType())
    Made.Bytes = Terms.constant(Code.sizeOf(Type));
  return placeOf(&Made, Type);
}

Value Interpreter::pointee(Value Pointer) {
  if (!isPointer(Pointer))
    return {unknown(Long), nullptr, Code.AST.DependentTy, true};
  Pointer.Type = Pointer.Type->getPointeeType();
  Pointer.IsPlace = true;
  return Pointer;
}

Value Interpreter::offsetBy(Value Place, int64_t Bytes, QualType Type) {
  return {Bytes ? Math.binary(Op::Add, Place, Math.constant(Bytes))
                : std::move(static_cast<Number &>(Place)),
          Place.Base, Type, true};
}

static bool isLocal(const Value &Place) {
  return Place.Base && Place.Base->In == Space::Local;
}

Value Interpreter::load(const Value &Place, const Stmt *At) {
  if (!Here)
    return typed(unknown(Code.intTypeOf(Place.Type)), Place.Type);
  int64_t Size = Code.sizeOf(Place.Type);
  IntType Type = Code.intTypeOf(Place.Type);
  touch(At, Place, Size, Access::Read, nullptr);
  if (!isLocal(Place)) {
    // Threads may have stored the same value in different shared elements.
    if (!Place.Base ||
        (Place.Base->In == Space::Shared && Place.Symbol->dependsOn(OnThread)))
      return typed(unknown(Type, OnData | OnThread), Place.Type);
    const Term *Memory = Place.Base->Identity;
    if (int64_t Version = versionOf(*Place.Base))
      Memory =
          Terms.apply(ContentsOf, Long, 0, Memory, Terms.constant(Version));
    return typed(
        sampled(Terms.apply(ContentsOf, Type, OnData, Memory, Place.Symbol)),
        Place.Type);
  }
  std::map<int64_t, Cell> &Cells = Place.Base->Cells;
  std::optional<int64_t> Offset = Place.commonTo(Here->Lanes);
  auto Found = Offset ? Cells.upper_bound(*Offset) : Cells.begin();
  if (Found == Cells.begin())
    return typed(unknown(Type), Place.Type);
  --Found;
  if (*Offset + Size > Found->first + Found->second.Size)
    return typed(unknown(Type), Place.Type);
  const Cell &Held = Found->second;
  Value Contents = Held.on(Here);
  if (Size != Held.WholeSize && !Contents.Symbol->is(0))
    return typed(
        sampled(Terms.apply(
            BytesOf, Type, Contents.Symbol->dependsOn(OnGuess) ? 0 : OnData,
            Contents.Symbol,
            Terms.binary(Op::Add, Place.Symbol,
                         Terms.constant(Held.Skipped - Found->first)))),
        Place.Type);
  // The term holds for this element, and another sample may take another.
  if (!Place.Symbol->IsConstant)
    Contents.Symbol =
        Terms.unknown(Contents.Symbol->Type,
                      Contents.Symbol->Depends | Place.Symbol->Depends);
  if (Place.Type->isDependentType() && !Place.Type->isPointerType())
    return Contents;
  if (!Contents.Base)
    return typed(Math.convert(Contents, Type), Place.Type);
  Contents.Type = Place.Type;
  return Contents;
}

Value Interpreter::merge(const Number &Test, const Value &Then,
                         const Value &Else) {
  Value Merged = Then;
  static_cast<Number &>(Merged) = Math.select(Test, Then, Else);
  if (Then.Base == Else.Base)
    return Merged;
  if (Test.IsKnown && !Test.Each)
    Merged.Base = Test.All ? Then.Base : Else.Base;
  else
    return {unknown(Long, Merged.Symbol->Depends | Test.Symbol->Depends),
            nullptr, Then.Type, Then.IsPlace};
  if (!Test.Symbol->IsConstant)
    Merged.Symbol =
        Terms.unknown(Long, Merged.Symbol->Depends | Test.Symbol->Depends);
  return Merged;
}

void Interpreter::storeCell(Object &Memory, int64_t Offset, Cell New) {
  if (!Here || New.Size <= 0)
    return;
  Stores.emplace_back(&Memory, Offset);
  Memory.splitAt(Offset);
  Memory.splitAt(Offset + New.Size);
  auto First = Memory.Cells.lower_bound(Offset),
       End = Memory.Cells.lower_bound(Offset + New.Size);
  New.StoredOn = Here;
  New.Merged = New.Latest;
  if (First != End && Here != Memory.BornOn) {
    const Cell &Old = First->second;
    Value Before = Old.Merged;
    if (Old.WholeSize != New.WholeSize || Old.Skipped != New.Skipped ||
        Old.Size != New.Size)
      Before = {Before.Symbol->is(0) && Old.Size == New.Size
                    ? Math.constant(0)
                    : unknown(Long, OnThread | Before.Symbol->Depends)};
    New.Merged = merge(Ways.reaches(Memory.BornOn, Here), New.Latest, Before);
  }
  if (First != End && First->first == Offset) {
    First->second = std::move(New);
    Memory.Cells.erase(std::next(First), End);
  } else {
    Memory.Cells.emplace_hint(Memory.Cells.erase(First, End), Offset,
                              std::move(New));
  }
}

void Interpreter::clobber(const Value &Operand) {
  if (!isLocal(Operand) || !Here)
    return;
  Object &Memory = *Operand.Base;
  int64_t Start = 0, Size = 1 << 20;
  if (auto Offset = Operand.commonTo(Here->Lanes); Offset && Operand.IsPlace) {
    Start = *Offset;
    Size = Code.sizeOf(Operand.Type);
  } else if (const ValueDecl *Variable = Memory.Declaration) {
    Size = Code.sizeOf(Variable->getType());
  }
  if (Here->Lanes.any() || Start || Size <= 8)
    storeCell(Memory, Start, {Size, {unknown(Long)}});
}

void Interpreter::assign(const Value &Place, const Value &From,
                         const Stmt *At) {
  if (!Here)
    return;
  int64_t Size = Code.sizeOf(Place.Type);
  std::optional<int64_t> Offset =
      isLocal(Place) ? Place.commonTo(Here->Lanes) : std::nullopt;
  std::optional<int64_t> Source = isLocal(From) && From.IsPlace && Offset
                                      ? From.commonTo(Here->Lanes)
                                      : std::nullopt;
  if (Source && isAggregate(From.Type)) {
    touch(At, From, Size, Access::Read, nullptr);
    touch(At, Place, Size, Access::Write, nullptr);
    From.Base->splitAt(*Source);
    From.Base->splitAt(*Source + Size);
    std::vector<std::pair<int64_t, Cell>> Parts(
        From.Base->Cells.lower_bound(*Source),
        From.Base->Cells.lower_bound(*Source + Size));
    if (Parts.empty() && !Place.Base->Cells.empty())
      clobber(Place);
    Math.Steps += Parts.size();
    for (auto &[Start, Part] : Parts) {
      Part.Latest = Part.on(Here);
      storeCell(*Place.Base, Start - *Source + *Offset, std::move(Part));
    }
    return;
  }
  Value Contents = !From.IsPlace              ? From
                   : !isAggregate(Place.Type) ? read(From, At)
                                              : load(From, At);
  if (!isAggregate(Place.Type))
    Contents = convert(std::move(Contents), Place.Type);
  touch(At, Place, Size, Access::Write, Contents.Symbol);
  if (Offset)
    storeCell(*Place.Base, *Offset, {Size, std::move(Contents)});
  else
    clobber(Place);
}

/// The address of \p Place, for a reference to hold.
static Value addressOf(Value Place, ASTContext &AST) {
  Place.IsPlace = false;
  Place.Type = AST.getPointerType(Place.Type.getNonReferenceType());
  return Place;
}

void Interpreter::recordDefinition(const Value &Given, const Stmt *At) {
  // In a template, the parentheses of `T x(...)` are a node with no type.
  if (const auto *List = dyn_cast_or_null<ParenListExpr>(At))
    At = List->getNumExprs() == 1 ? List->getExpr(0) : nullptr;
  if (At && !Given.IsPlace && !isPointer(Given) &&
      Given.Symbol->dependsOn(OnBlock | OnGridDim))
    if (Event *Made = record(Event::Definition, At))
      Made->Left = Given.Symbol;
}

void Interpreter::initialise(const Value &Place, const Expr *Initial) {
  Value Given = evaluate(Initial);
  if (Place.Type.isNull() || Place.Type->isVoidType())
    return;
  if (Place.Type->isReferenceType()) {
    Value Address = addressOf(std::move(Given), Code.AST);
    return assign(offsetBy(Place, 0, Address.Type), Address, Initial);
  }
  recordDefinition(Given, Initial);
  assign(Place, Given, Initial);
}

void Interpreter::bind(const ValueDecl *Variable, const Value &Initial,
                       const Stmt *At) {
  QualType Type = Variable->getType().getNonReferenceType();
  bool IsTemporary = isLocal(Initial) && !Initial.Base->Declaration &&
                     isAggregate(Initial.Type) && isa<Expr>(At) &&
                     cast<Expr>(At)->isPRValue() && !isa<ParmVarDecl>(Variable);
  if (Initial.IsPlace &&
      (Variable->getType()->isReferenceType() || IsTemporary)) {
    if (IsTemporary) {
      Initial.Base->Declaration = Variable;
      Initial.Base->Bytes = newObject(Type, Variable).Base->Bytes;
    }
    Places[Variable] = Initial;
    return;
  }
  Value Given =
      Initial.IsPlace && !isAggregate(Type) ? read(Initial, At) : Initial;
  if (Type->getContainedAutoType() && Type->isDependentType())
    Type = Given.Type;
  if (!isa<ParmVarDecl>(Variable))
    recordDefinition(Given, At);
  Value Place = newObject(Type, Variable);
  assign(Place, Given, At);
  Places[Variable] = std::move(Place);
}

void Interpreter::noteVariablesChangedBy(const Stmt *Loop) {
  forEachNode(Loop, [&](const Stmt *Node) {
    const Expr *Changed = modifiedBy(Node);
    if (const auto *Member = dyn_cast_or_null<MemberExpr>(Changed);
        Member && !Member->isArrow())
      Changed = Member->getBase();
    auto Known = Places.find(
        Changed ? referencedDecl(Changed->IgnoreParenImpCasts()) : nullptr);
    if (Known != Places.end() && isLocal(Known->second))
      for (const auto &Entry : Known->second.Base->Cells)
        Stores.emplace_back(Known->second.Base, Entry.first);
  });
}

void Interpreter::forgetStores(size_t FirstStore, int64_t Began,
                               unsigned Depends, bool KeepsLanes) {
  llvm::DenseSet<std::pair<Object *, int64_t>> Seen;
  std::vector Changed(Stores.begin() + FirstStore, Stores.end());
  Stores.resize(FirstStore);
  for (auto [Memory, Offset] : Changed) {
    if (Memory->BornAt > Began || Memory == Result.Base ||
        !Seen.insert({Memory, Offset}).second)
      continue;
    auto Found = Memory->Cells.find(Offset);
    if (Found == Memory->Cells.end())
      continue;
    Cell New = Found->second;
    New.Latest = New.on(Here);
    const Term *Old = New.Latest.Symbol;
    if (KeepsLanes && New.Latest.IsKnown)
      New.Latest.Symbol = Terms.unknown(Old->Type, Old->Depends | Depends);
    else
      static_cast<Number &>(New.Latest) =
          unknown(Old->Type, Old->Depends | Depends);
    storeCell(*Memory, Offset, std::move(New));
  }
}

} // namespace cudalint::kernel
