#include "analysis/jit/State.h"

#include "analysis/jit/Syntax.h"

using namespace clang;

namespace cudalint::jit {

static void forEachPart(const Place *Whole,
                        llvm::function_ref<void(const Place *)> Visit) {
  for (const Place *Part : Whole->Parts) {
    Visit(Part);
    forEachPart(Part, Visit);
  }
}

Value State::load(const Place *From) const {
  if (auto Cell = Cells.find(From); Cell != Cells.end())
    return Cell->second;
  if (!From->Parent)
    return Value::symbol(From->Initial);
  Value Whole = load(From->Parent);
  if (Whole.Kind == Value::Symbol)
    return Value::symbol(World->part(Whole.Sym, From));
  if (From->Index != Place::AnyIndex &&
      (Whole.Kind == Value::Unset || Whole.asNumber() == 0))
    return Whole.Kind == Value::Unset ? Value() : Value::number(0);
  // Any element may be meant.
  llvm::SmallVector<const Place *> Targets;
  for (const Place *Sibling : From->Parent->Parts)
    if (const Place *Target = Cells.lookup(Sibling).Target)
      Targets.push_back(Target);
  return Value::symbol(World->make({.Holds = World->holding(Targets)}));
}

void State::eraseParts(const Place *Whole) {
  forEachPart(Whole, [&](const Place *Part) { Cells.erase(Part); });
}

void State::store(const Place *To, const Value &V) {
  for (const Place *Step = To; Step->Parent; Step = Step->Parent) {
    if (Step->Kind != Place::Element || Step->Index != Place::AnyIndex)
      continue;
    // Any element may have changed. Text keeps its origin, as this is how it
    // gets its terminator.
    Term Mixed{.Kind = Term::Stored,
               .Operands = {World->termOf(load(Step->Parent))}};
    auto Keep = [&](const Value &Element) {
      if (Element.Target || Element.Sym)
        Mixed.Operands.push_back(World->termOf(Element));
    };
    for (const Place *Sibling : Step->Parent->Parts)
      if (Sibling->Kind == Place::Element)
        Keep(Cells.lookup(Sibling));
    if (Step == To)
      Keep(V);
    if (V.Target)
      Mixed.Holds = World->holding(V.Target);
    return fill(Step->Parent, Value::symbol(World->make(std::move(Mixed))));
  }
  eraseParts(To);
  Cells[To] = V;
}

void State::fill(const Place *Buffer, const Value &V) {
  const Place *Length = World->attribute(Buffer, Place::Length);
  auto Cell = Cells.find(Length);
  std::optional<Value> Kept;
  if (Cell != Cells.end())
    Kept = Cell->second;
  store(Buffer, V);
  if (Kept)
    Cells[Length] = *Kept;
}

const Place *State::samePart(const Place *Part, const Place *From,
                             const Place *To) const {
  if (Part == From)
    return To;
  const Place *Parent = samePart(Part->Parent, From, To);
  if (Part->Kind == Place::Element)
    return World->element(Parent, Part->Index);
  if (Part->Kind != Place::Field)
    return World->attribute(Parent, Part->Kind);
  return Part->Decl ? World->field(Parent, Part->Decl)
                    : World->field(Parent, *Part->Name);
}

void State::copy(const Place *From, const Place *To) {
  if (From == To)
    return;
  llvm::SmallVector<std::pair<const Place *, Value>> Parts;
  forEachPart(From, [&](const Place *Part) {
    if (auto Cell = Cells.find(Part); Cell != Cells.end())
      Parts.emplace_back(Part, Cell->second);
  });
  store(To, load(From));
  if (Cells.contains(To))
    for (const auto &[Part, V] : Parts)
      Cells[samePart(Part, From, To)] = V;
}

void State::move(const Place *From, const Place *To) {
  if (To->isWithin(From))
    return;
  copy(From, To);
  for (auto &Cell : Cells) {
    const Place *&Target = Cell.second.Target;
    if (Target && Target->isWithin(From))
      Target = samePart(Target, From, To);
  }
  for (Failure &Pending : Failures)
    if (Pending.Log && Pending.Log->isWithin(From))
      Pending.Log = samePart(Pending.Log, From, To);
  for (Loan &Lent : Loans)
    if (Lent.Memory->isWithin(From))
      Lent.Memory = samePart(Lent.Memory, From, To);
  if (From->Kind == Place::Temporary) {
    eraseParts(From);
    Cells.erase(From);
  }
}

void State::dropLocalsOf(const Context *Owner) {
  llvm::SmallVector<const Place *, 32> Dead;
  for (const auto &Cell : Cells)
    if (Cell.first->root()->Owner == Owner)
      Dead.push_back(Cell.first);
  for (const Place *Local : Dead)
    Cells.erase(Local);
}

Value State::lengthOf(const Place *Buffer) const {
  if (std::optional<int64_t> Length = fixedLength(Buffer->Type))
    return Value::number(*Length);
  return load(World->attribute(Buffer, Place::Length));
}

void State::setLength(const Place *Buffer, const Value &Length) {
  store(World->attribute(Buffer, Place::Length), Length);
}

void State::collectReachable(const Value &V, PlaceSet &Reached) const {
  auto Enter = [&](const Place *Target) {
    const Place *Buffer = Target->buffer();
    if (!Reached.insert(Buffer))
      return;
    llvm::SmallVector<Value> Contents{load(Buffer)};
    forEachPart(Buffer, [&](const Place *Part) {
      if (auto Cell = Cells.find(Part); Cell != Cells.end())
        Contents.push_back(Cell->second);
    });
    for (const Value &Content : Contents)
      collectReachable(Content, Reached);
  };
  if (V.Target)
    Enter(V.Target);
  if (!V.Sym)
    return;
  for (const Place *Held : V.Sym->Holds)
    Enter(Held);
  if (V.Sym->Pointee)
    Enter(V.Sym->Pointee);
}

/// The constant in `x == constant`.
static const Term *comparedConstant(const Term *Condition) {
  bool IsEquality = Condition->Kind == Term::Operation &&
                    Condition->Number == BO_EQ &&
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
  if (auto Known = Truths.find(V.Sym); Known != Truths.end())
    return Known->second;
  if (const Term *Constant = comparedConstant(V.Sym))
    if (auto Known = Equalities.find(V.Sym->Operands[0]);
        Known != Equalities.end())
      return Known->second == Constant->Number;
  return std::nullopt;
}

static bool boundsCapability(const Term *Condition, bool Truth) {
  if (Condition->IsCapability)
    return !Truth;
  if (Condition->Kind != Term::Operation)
    return false;
  if (Condition->Number == BO_LT)
    return Condition->Operands[!Truth]->IsCapability &&
           Condition->Operands[Truth]->Kind == Term::Constant;
  return Truth && comparedConstant(Condition) &&
         Condition->Operands[0]->IsCapability;
}

void State::assume(const Value &V, bool Truth) {
  if (V.Kind != Value::Symbol)
    return;
  if (V.Sym->Kind == Term::Not)
    return assume(Value::symbol(V.Sym->Operands[0]), !Truth);
  Truths[V.Sym] = Truth;
  IsCapabilityBounded |= boundsCapability(V.Sym, Truth);
  if (!Truth) {
    Equalities[V.Sym] = 0;
  } else if (const Term *Constant = comparedConstant(V.Sym)) {
    Equalities[V.Sym->Operands[0]] = Constant->Number;
    Truths[V.Sym->Operands[0]] = Constant->Number != 0;
  }
}

} // namespace cudalint::jit
