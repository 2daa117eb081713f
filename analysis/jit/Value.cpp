#include "analysis/jit/Value.h"

#include "analysis/jit/Syntax.h"

using namespace clang;

namespace cudalint::jit {

bool isGrowable(const Value &Array) {
  const Place *Buffer = Array.Target ? Array.Target->buffer() : nullptr;
  return Buffer && !Buffer->Type.isNull() && Buffer->Type->isRecordType() &&
         !fixedLength(Buffer->Type);
}

const Context *Universe::context(const Context *Caller, const Expr *Call,
                                 const FunctionDecl *Function) {
  Key Identity{0, Caller, Call, reinterpret_cast<intptr_t>(Function)};
  return &Contexts.try_emplace(Identity, Context{Caller, Call, Function})
              .first->second;
}

const Place *Universe::intern(const void *Identity, const void *Scope,
                              const Place &New) {
  Key Name{New.Kind, Identity, Scope, New.Index};
  auto [Slot, IsNew] = Places.try_emplace(Name, New);
  Place &Made = Slot->second;
  if (IsNew && Made.Parent)
    Made.Parent->Parts.push_back(&Made);
  else if (IsNew && !Made.Initial)
    Made.Initial = make(
        {.Kind = Made.isStatic() ? Term::Global : Term::Unknown,
         .Image = Made.Decl ? imageShownBy(Made.Decl) : ImageKind::Unknown});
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
    Content = make({.Kind = Term::Literal,
                    .Origin = Text,
                    .Image = imageShownBy(Text->getBytes()),
                    .Chars = Text->getBytes()});
  return intern(
      Text, nullptr,
      {.Kind = Place::Temporary, .Type = Text->getType(), .Initial = Content});
}

const Place *Universe::field(const Place *Object, const ValueDecl *Member) {
  const void *Identity = Member;
  if (Member->getIdentifier())
    Identity = Member->getIdentifier();
  return intern(Identity, Object,
                {.Kind = Place::Field,
                 .Parent = Object,
                 .Index = reinterpret_cast<intptr_t>(Identity),
                 .Decl = Member,
                 .Type = Member->getType()});
}

const Place *Universe::field(const Place *Object, const IdentifierInfo &Name) {
  return intern(&Name, Object,
                {.Kind = Place::Field,
                 .Parent = Object,
                 .Index = reinterpret_cast<intptr_t>(&Name),
                 .Name = &Name});
}

const Place *Universe::element(const Place *Array, int64_t Index) {
  return intern(nullptr, Array,
                {.Kind = Place::Element, .Parent = Array, .Index = Index});
}

const Place *Universe::attribute(const Place *Object, Place::Kinds Kind) {
  return intern(nullptr, Object, {.Kind = Kind, .Parent = Object});
}

const Place *Universe::pointee(const Value &Pointer) {
  if (Pointer.Kind == Value::Pointer)
    return Pointer.Target;
  const Term *Address = Pointer.Sym ? Pointer.Sym : unknown().Sym;
  if (!Address->Pointee) {
    const Term *Content = make(
        {.Kind = Term::Part, .Operands = {Address}, .Holds = Address->Holds});
    Address->Pointee = element(
        intern(Address, nullptr, {.Kind = Place::Foreign, .Initial = Content}),
        0);
  }
  return Address->Pointee;
}

const Place *Universe::offset(const Place *From, std::optional<int64_t> By) {
  if (By == 0)
    return From;
  int64_t Index = 0;
  if (From->Kind != Place::Element || From->Index == Place::AnyIndex || !By ||
      llvm::AddOverflow(From->Index, *By, Index))
    Index = Place::AnyIndex;
  return element(From->buffer(), Index);
}

/// Whether a term grows with the capability in its operands.
static bool growsWithCapability(const Term &New) {
  auto IsCapability = std::mem_fn(&Term::IsCapability);
  if (New.Kind == Term::Either)
    return llvm::any_of(New.Operands, IsCapability);
  if (New.Kind != Term::Operation)
    return false;
  if (New.Number == BO_Div || New.Number == BO_Shl || New.Number == BO_Shr)
    return New.Operands[0]->IsCapability;
  return (New.Number == BO_Add || New.Number == BO_Mul ||
          New.Number == BO_Or) &&
         llvm::any_of(New.Operands, IsCapability);
}

const Term *Universe::make(Term New) {
  New.IsCapability |= growsWithCapability(New);
  New.DependsOnNvrtcVersion |=
      llvm::any_of(New.Operands, std::mem_fn(&Term::DependsOnNvrtcVersion));
  if (New.Kind == Term::Either) {
    New.IsFileSize = llvm::all_of(New.Operands, std::mem_fn(&Term::IsFileSize));
    New.IsUnterminated =
        llvm::all_of(New.Operands, std::mem_fn(&Term::IsUnterminated));
  }
  if (New.Kind == Term::Stored) {
    New.Image = New.Operands[0]->Image;
  } else if (New.Image == ImageKind::Unknown && New.Kind != Term::Operation &&
             New.Kind != Term::Not) {
    for (const Term *Operand : New.Operands)
      New.Image = std::max(New.Image, Operand->Image);
    // Unseen code may have compiled the PTX that it was given.
    if (New.Kind == Term::Opaque && New.Image == ImageKind::Ptx)
      New.Image = ImageKind::Unknown;
  }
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
  llvm::SmallVector<const Place *> Kept(Held);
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

/// Whether an object is the toolkit's answer, or was there before the code ran.
static bool isUntouched(const Term *Object) {
  while (Object->Kind == Term::Part)
    Object = Object->Operands[0];
  if (Object->Kind == Term::Either)
    return llvm::any_of(Object->Operands, [](const Term *Choice) {
      return Choice->Kind == Term::Output;
    });
  return Object->Kind == Term::Output || Object->Kind == Term::Global ||
         (Object->Kind == Term::Unknown && !Object->Origin);
}

bool isMajorOfDevice(const ValueDecl *Member) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  return nameOf(Field) == "major" &&
         nameOf(Field->getParent()) == "cudaDeviceProp";
}

const Term *Universe::part(const Term *Whole, const Place *Step) {
  Term New{.Kind = Term::Part, .Operands = {Whole}, .Holds = Whole->Holds};
  if (Step->Decl)
    New.Image = imageShownBy(Step->Decl);
  New.IsCapability = isMajorOfDevice(Step->Decl) && isUntouched(Whole);
  New.IsFileSize = nameOf(Step->Decl) == "st_size";
  if (Step->Index == Place::AnyIndex)
    return make(std::move(New));
  return intern({Term::Part + (Step->Kind << 8), Whole, nullptr, Step->Index},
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
                             bool IsFileSize) {
  return intern({Term::Opaque, Function->getCanonicalDecl(), Subject, 0},
                {.Kind = Term::Opaque, .IsFileSize = IsFileSize});
}

} // namespace cudalint::jit
