#include "analysis/symbolic/Value.h"

using namespace clang;

namespace cudalint::symbolic {

Marks newMark() {
  static Marks Next = 1;
  if (!Next)
    llvm::report_fatal_error("too many marks");
  return std::exchange(Next, Next << 1);
}

const Place *Place::part(Kinds Kind, int64_t Index,
                         const ValueDecl *Member) const {
  return World->intern(nullptr, this,
                       {.Kind = Kind,
                        .Parent = this,
                        .Index = Index,
                        .Decl = Member,
                        .Type = Member ? Member->getType() : QualType()});
}

const Place *Place::field(const ValueDecl *Member) const {
  const void *Name = Member->getIdentifier();
  return part(Field, reinterpret_cast<intptr_t>(Name ? Name : Member), Member);
}

const Place *Place::field(StringRef Name) const {
  return part(Field, reinterpret_cast<intptr_t>(&World->AST.Idents.get(Name)));
}

const Place *Place::offset(int64_t By) const {
  return offset(Value::number(By));
}

const Place *Place::offset(const Value &By) const {
  if (By.asNumber() == 0)
    return this;
  int64_t Sum = 0;
  if (Kind == Element && Index != AnyIndex && By.asNumber() &&
      !llvm::AddOverflow(Index, By.Int, Sum))
    return Parent->element(Sum);
  const Gap *Lost = By.Sym && By.Sym->Cause ? By.Sym->Cause : Cause;
  return World->intern(
      Lost, buffer(),
      {.Kind = Element, .Parent = buffer(), .Index = AnyIndex, .Cause = Lost});
}

std::optional<int64_t> Value::index() const {
  if (!Target || Target->Kind != Place::Element ||
      Target->Index == Place::AnyIndex)
    return std::nullopt;
  return Target->Index;
}

const Context *Universe::context(const Context *Caller, const Expr *Call,
                                 const FunctionDecl *Function) {
  Key Identity{0, Caller, Call, reinterpret_cast<intptr_t>(Function)};
  Context New{Caller, Call, Function, Caller ? Caller->Depth + 1 : 0};
  return &Contexts.try_emplace(Identity, std::move(New)).first->second;
}

const Gap *Universe::gap(const Gap &New) {
  Key Identity{static_cast<int>(New.Reached), New.Where, New.Skipped, 0};
  return &Gaps.try_emplace({Identity, New.At}, New).first->second;
}

const Place *Universe::intern(const void *Identity, const void *Scope,
                              Place New) {
  Place *&Shared = SharedPlaces[{New.Kind, Identity, Scope, New.Index}];
  if (Shared)
    return Shared;
  Place &Made = *(Shared = &Places.emplace_back(std::move(New)));
  Made.World = this;
  if (Made.Cause)
    return &Made;
  if (Made.Owner)
    Made.Owner->Locals.push_back(&Made);
  if (Made.Parent)
    Made.Parent->Parts.push_back(&Made);
  else if (!Made.Initial)
    Made.Initial =
        make({.Kind = Made.isStatic() ? Term::Global : Term::Unknown,
              .Decl = Made.Decl,
              .Marked = Made.isStatic()                           ? FromGlobal
                        : isa_and_nonnull<ParmVarDecl>(Made.Decl) ? FromCaller
                                                                  : 0});
  return &Made;
}

const Place *Universe::variable(const ValueDecl *Decl, const Context *Owner) {
  return intern(Decl->getCanonicalDecl(), Owner,
                {.Kind = Place::Variable,
                 .Owner = Owner,
                 .Decl = Decl,
                 .Type = Decl->getType()});
}

const Place *Universe::temporary(const Expr *Maker, const Context *Owner) {
  return intern(
      Maker, Owner,
      {.Kind = Place::Temporary, .Owner = Owner, .Type = Maker->getType()});
}

const Place *Universe::heap(const Expr *Maker, const Context *Where) {
  return intern(Maker, Where, {.Kind = Place::Heap, .Maker = Maker});
}

const Place *Universe::literal(const StringLiteral *Text) {
  const Term *&Content = Texts[Text->getBytes()];
  if (!Content)
    Content = make(
        {.Kind = Term::Literal, .Origin = Text, .Chars = Text->getBytes()});
  return intern(
      Text, nullptr,
      {.Kind = Place::Temporary, .Type = Text->getType(), .Initial = Content});
}

const Place *Universe::pointee(const Value &Pointer) {
  if (Pointer.Kind == Value::Pointer)
    return Pointer.Target;
  const Term *Address = Pointer.Sym ? Pointer.Sym : unknown().Sym;
  if (!Address->Pointee) {
    const Term *Content = make(
        {.Kind = Term::Part, .Operands = {Address}, .Holds = Address->Holds});
    Address->Pointee =
        intern(Address, nullptr, {.Kind = Place::Foreign, .Initial = Content})
            ->element(0);
  }
  return Address->Pointee;
}

const Term *Universe::make(Term New) {
  for (const Term *From :
       llvm::concat<const Term *>(New.Operands, New.Pieces)) {
    New.Marked |= From->Marked & (FromCaller | FromGlobal);
    // What unseen code makes is unknown, whatever is known of its operands.
    if (!New.Cause && (New.Kind != Term::Opaque || !New.Pieces.empty()))
      New.Cause = From->Cause;
  }
  New.Shape = llvm::hash_combine(New.Kind, New.Origin, New.Decl, New.Number,
                                 New.Subject ? New.Subject->Shape : 0);
  if (New.Kind == Term::Operation || New.Kind == Term::Not ||
      New.Kind == Term::Part)
    for (const Term *Operand : New.Operands)
      New.Shape = llvm::hash_combine(New.Shape, Operand->Shape);
  if (Mark)
    Mark(New);
  return &Terms.emplace_back(std::move(New));
}

const Term *Universe::intern(const Key &Identity, Term New) {
  const Term *&Shared = SharedTerms[Identity];
  if (!Shared)
    Shared = make(std::move(New));
  return Shared;
}

ArrayRef<const Place *> Universe::holding(ArrayRef<const Place *> Held) {
  // A context object that is passed everywhere comes to hold ever more. Memory
  // that is not the function's own matters least, as others can read it anyway.
  constexpr size_t MaxHeld = 24;
  SmallVector<const Place *> Kept(Held);
  if (Kept.size() > MaxHeld)
    llvm::erase_if(Kept, [](const Place *Object) {
      return Object->root()->Kind == Place::Foreign;
    });
  return ArrayRef(Kept).copy(Lists);
}

Value Universe::unknown(const Expr *Origin) {
  return Value::symbol(make({.Origin = Origin}));
}

const Term *Universe::termOf(const Value &V) {
  switch (V.Kind) {
  case Value::Symbol:
    return V.Sym;
  case Value::Number:
    return intern({Term::Constant, nullptr, nullptr, V.Int},
                  {.Kind = Term::Constant, .Number = V.Int});
  case Value::Pointer:
    return intern({Term::Address, V.Target, nullptr, 0},
                  {.Kind = Term::Address, .Holds = holding(V.Target)});
  default:
    return unknown().Sym;
  }
}

const Term *Universe::part(const Term *Whole, const Place *Part) {
  Term New{.Kind = Term::Part,
           .Operands = {Whole},
           .Decl = Part->Decl,
           .Holds = Whole->Holds,
           .Cause = Part->Cause};
  if (Part->Index == Place::AnyIndex)
    return make(std::move(New));
  return intern({Term::Part + (Part->Kind << 8), Whole, nullptr, Part->Index},
                std::move(New));
}

const Term *Universe::operation(BinaryOperatorKind Opcode, const Term *Left,
                                const Term *Right) {
  Term New{
      .Kind = Term::Operation, .Operands = {Left, Right}, .Number = Opcode};
  if (BinaryOperator::isAdditiveOp(Opcode))
    New.Holds = Left->Holds;
  return intern({Term::Operation, Left, Right, Opcode}, std::move(New));
}

const Term *Universe::negation(const Term *Operand) {
  return intern({Term::Not, Operand, nullptr, 0},
                {.Kind = Term::Not, .Operands = {Operand}});
}

const Term *Universe::answer(const FunctionDecl *Function, const Term *Subject,
                             const Gap *Cause) {
  return intern({Term::Opaque, Function->getCanonicalDecl(), Subject, 0},
                {.Kind = Term::Opaque,
                 .Subject = Subject,
                 .Marked = Subject ? Subject->Marked & FromCaller : 0,
                 .Cause = Cause});
}

} // namespace cudalint::symbolic
