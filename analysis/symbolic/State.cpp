#include "analysis/symbolic/State.h"

#include "analysis/symbolic/Engine.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudalint::symbolic {

/// Visits the parts that have a value of their own.
static void forEachCell(const Place *Whole, const State &S, auto &&Visit) {
  S.Run->scan(Whole->Parts.size());
  // A visit may make more parts.
  for (size_t Next = 0; Next < Whole->Parts.size(); ++Next) {
    const Place *Part = Whole->Parts[Next];
    if (const Value *Cell = S.Cells.find(Part))
      Visit(Part, *Cell);
    forEachCell(Part, S, Visit);
  }
}

size_t Memory::signature(const void *Where, const Value &V,
                         bool IsDetailed) const {
  if (V.Kind == Value::Symbol && !V.IsPinned) {
    Marks Own = V.Sym->Marked & Separating;
    return Own ? size_t{llvm::hash_combine(Where, Own)} : 0;
  }
  if (V.Kind == Value::Unset || !(IsDetailed || V.IsPinned || V.Marked))
    return 0;
  return llvm::hash_combine(Where, V.Kind, V.Int, V.Target, V.Callee,
                            V.IsPinned ? V.Source : nullptr);
}

void Memory::count(const Place *Where, const Value &V, size_t Sign) {
  size_t Own = Sign * signature(Where, V, /*IsDetailed=*/true);
  Sums[true] += Own;
  if (V.Kind == Value::Symbol ? Where->root()->Kind != Place::Temporary
                              : V.IsPinned || V.Marked)
    Sums[false] += Own;
}

void Memory::set(const Place *Where, const Value &V) {
  if (const Value *Old = find(Where))
    count(Where, *Old, -1);
  count(Where, V, 1);
  if (V.Target)
    V.Target->root()->Referrers.insert(Where);
  if (V.Target && !V.IsPinned && !V.Marked)
    Plain.set(Where, V);
  else
    Plain.erase(Where);
  if (Where->isStatic() || Where->root()->Kind == Place::Foreign) {
    if (V.Target || V.Sym)
      Outside.set(Where, V);
    else
      Outside.erase(Where);
  }
  SharedMap::set(Where, V);
}

void Memory::erase(const Place *Where) {
  const Value *Old = find(Where);
  if (!Old)
    return;
  count(Where, *Old, -1);
  Plain.erase(Where);
  Outside.erase(Where);
  SharedMap::erase(Where);
}

void Outcomes::append(Outcomes More) {
  std::ranges::move(More.Normal, std::back_inserter(Normal));
  std::ranges::move(More.Thrown, std::back_inserter(Thrown));
}

State::State(Engine &Run)
    : Run(&Run), World(&Run.Code.World), Cells(Run.separatingMarks()) {}

const Frame &State::frame() const { return Run->frame(); }

unsigned State::loopDepth() const {
  return frame().LoopDepth + Running.Guesses.size();
}

Value State::load(const Place *From) const {
  if (const Value *Cell = Cells.find(From))
    return *Cell;
  if (!From->Parent)
    return Value::symbol(From->Initial);
  Value Whole = load(From->Parent);
  if (Whole.Kind == Value::Symbol)
    return Value::symbol(World->part(Whole.Sym, From));
  if (From->Index != Place::AnyIndex &&
      (Whole.Kind == Value::Unset || Whole.asNumber() == 0))
    return Whole.Kind == Value::Unset ? Value() : Value::number(0);
  // Any element may be meant.
  SmallVector<const Place *> Targets;
  Run->scan(From->Parent->Parts.size());
  for (const Place *Sibling : From->Parent->Parts)
    if (const Place *Target = Cells.lookup(Sibling).Target)
      Targets.push_back(Target);
  return World->symbol(
      {.Holds = World->holding(Targets), .Cause = From->Cause});
}

static void eraseParts(const Place *Whole, State &S) {
  forEachCell(Whole, S,
              [&](const Place *Part, auto &) { S.Cells.erase(Part); });
}

void State::store(const Place *To, const Value &V) {
  for (const Place *Part = To; Part->Parent; Part = Part->Parent) {
    if (Part->Kind != Place::Element || Part->Index != Place::AnyIndex)
      continue;
    // Any element may have changed. Text keeps its origin, as this is how it
    // gets its terminator.
    Term Mixed{.Kind = Term::Stored,
               .Operands = {World->termOf(load(Part->Parent))},
               .Cause = Part->Cause};
    auto Keep = [&](const Value &Element) {
      if (Element.Target || Element.Sym)
        Mixed.Operands.push_back(World->termOf(Element));
    };
    for (const Place *Sibling : Part->Parent->Parts)
      if (Sibling->Kind == Place::Element)
        Keep(Cells.lookup(Sibling));
    if (Part == To)
      Keep(V);
    if (V.Target)
      Mixed.Holds = World->holding(V.Target);
    return fill(Part->Parent, World->symbol(std::move(Mixed)));
  }
  eraseParts(To, *this);
  Cells.set(To, V);
}

void State::fill(const Place *Buffer, const Value &V) {
  const Place *Length = Buffer->part(Place::Length);
  bool HasLength = Cells.contains(Length);
  Value Kept = Cells.lookup(Length);
  store(Buffer, V);
  if (HasLength)
    Cells.set(Length, Kept);
}

static const Place *samePart(const Place *Part, const Place *From,
                             const Place *To) {
  return Part == From ? To
                      : samePart(Part->Parent, From, To)
                            ->part(Part->Kind, Part->Index, Part->Decl);
}

void State::copy(const Place *From, const Place *To) {
  if (From == To)
    return;
  SmallVector<std::pair<const Place *, Value>> Parts;
  forEachCell(From, *this, [&](auto... Cell) { Parts.emplace_back(Cell...); });
  store(To, load(From));
  if (Cells.contains(To))
    for (const auto &[Part, V] : Parts)
      Cells.set(samePart(Part, From, To), V);
}

void State::move(const Place *From, const Place *To) {
  if (To->isWithin(From))
    return;
  copy(From, To);
  auto Relocate = [&](const Place *&Target) {
    if (Target && Target->isWithin(From))
      Target = samePart(Target, From, To);
  };
  Run->scan(From->root()->Referrers.size());
  for (const Place *Referrer : llvm::to_vector(From->root()->Referrers))
    if (Value V = Cells.lookup(Referrer);
        V.Target && V.Target->isWithin(From)) {
      Relocate(V.Target);
      Cells.set(Referrer, V);
    }
  Run->notify(&Tracker::onMove, Relocate, *this);
  if (From->Kind == Place::Temporary) {
    eraseParts(From, *this);
    Cells.erase(From);
  }
}

void State::dropLocalsOf(const Context *Owner) {
  Run->scan(Owner->Locals.size());
  for (const Place *Local : Owner->Locals) {
    eraseParts(Local, *this);
    Cells.erase(Local);
  }
}

Value State::lengthOf(const Place *Buffer) const {
  if (std::optional<int64_t> Length = fixedLength(Buffer->Type))
    return Value::number(*Length);
  return load(Buffer->part(Place::Length));
}

SmallVector<const Place *> State::storedElements(const Place *Buffer) const {
  Run->scan(Buffer->Parts.size());
  return llvm::filter_to_vector(Buffer->Parts, [&](const Place *Part) {
    return Part->Kind == Place::Element && Cells.contains(Part);
  });
}

SmallVector<const Place *> State::elementsFrom(const Place *First) const {
  SmallVector<const Place *> Elements{First};
  for (const Place *Element : storedElements(First->buffer()))
    if (Element->Index > First->Index)
      Elements.push_back(Element);
  return Elements;
}

void State::collectReachable(const Value &V, PlaceSet &Reached) const {
  auto Enter = [&](const Place *Target) {
    const Place *Buffer = Target->buffer();
    if (!Reached.insert(Buffer))
      return;
    collectReachable(load(Buffer), Reached);
    forEachCell(Buffer, *this, [&](const Place *, const Value &Content) {
      collectReachable(Content, Reached);
    });
  };
  if (V.Target)
    Enter(V.Target);
  if (!V.Sym)
    return;
  Run->scan(V.Sym->Holds.size());
  for (const Place *Held : V.Sym->Holds)
    Enter(Held);
  if (V.Sym->Pointee)
    Enter(V.Sym->Pointee);
}

/// The constant in `x == constant`.
static const Term *comparedConstant(const Term *Condition) {
  bool IsEquality = Condition->isOperation(BO_EQ) &&
                    Condition->Operands[1]->Kind == Term::Constant;
  return IsEquality ? Condition->Operands[1] : nullptr;
}

std::optional<bool> State::truthOf(const Value &V) const {
  if (V.Kind == Value::Unset)
    return std::nullopt;
  if (V.Kind != Value::Symbol)
    return V.asNumber() != 0;
  if (V.Sym->Kind == Term::Not) {
    std::optional<bool> Inner = truthOf(Value::symbol(V.Sym->Operands[0]));
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  if (const bool *Known = Truths.find(V.Sym))
    return *Known;
  if (const Term *Constant = comparedConstant(V.Sym))
    if (const int64_t *Known = Equalities.find(V.Sym->Operands[0]))
      return *Known == Constant->Number;
  return std::nullopt;
}

void State::assume(const Value &V, bool Truth) {
  if (V.Kind != Value::Symbol)
    return;
  if (V.Sym->Kind == Term::Not)
    return assume(Value::symbol(V.Sym->Operands[0]), !Truth);
  Truths.set(V.Sym, Truth);
  Run->notify(&Tracker::onAssume, V.Sym, Truth, *this);
  if (!Truth) {
    Equalities.set(V.Sym, 0);
  } else if (const Term *Constant = comparedConstant(V.Sym)) {
    Equalities.set(V.Sym->Operands[0], Constant->Number);
    Truths.set(V.Sym->Operands[0], Constant->Number != 0);
  }
}

} // namespace cudalint::symbolic
