#include "analysis/kernel/terms/Term.h"

namespace cudalint::kernel {

/// Deeper terms come from unrolled loops, and no check reads them.
constexpr unsigned MaxDepth = 48;

static auto keyOf(const Term &T) {
  return std::tie(T.Kind, T.Type, T.Value, T.A, T.B, T.C, T.Axis, T.Depends);
}

unsigned TermPool::SameTerm::getHashValue(const Term *T) {
  uint64_t Hash = uint64_t(T->Kind) << 16 | T->Type.Bits << 8 | T->Axis;
  for (uint64_t Part : {uint64_t(T->Value), uint64_t(uintptr_t(T->A)),
                        uint64_t(uintptr_t(T->B)), uint64_t(uintptr_t(T->C))})
    Hash = (Hash ^ Part ^ Hash >> 29) * 0x9e3779b97f4a7c15;
  return Hash >> 32;
}

bool TermPool::SameTerm::isEqual(const Term *L, const Term *R) {
  return L == R ||
         (R != getEmptyKey() && R != getTombstoneKey() && L != getEmptyKey() &&
          L != getTombstoneKey() && keyOf(*L) == keyOf(*R));
}

const Term *TermPool::intern(Term New) {
  for (const Term *Operand : {New.A, New.B, New.C})
    if (Operand) {
      New.Depends |= Operand->Depends;
      New.Loads |= Operand->Loads;
      New.Depth = std::max(New.Depth, Operand->Depth + (New.Kind != Op::Both));
    }
  if (New.Kind == Op::Input) {
    New.Depends &= OnGuess | OnBlock | OnGpu;
    New.Depth = 0;
  }
  if (New.Depth > MaxDepth)
    return New.IsConstant ? constant(New.Value, New.Type)
                          : unknown(New.Type, New.Depends);
  if (auto Known = Index.find(&New); Known != Index.end())
    return *Known;
  New.Serial = Terms.size();
  if (New.Kind == Op::Input && New.dependsOn(OnData))
    New.Loads |= uint64_t(1) << New.Serial % 61;
  return *Index.insert(&Terms.emplace_back(New)).first;
}

const Term *TermPool::constant(int64_t Value, IntType Type) {
  return intern({.Kind = Op::Constant,
                 .Type = Type,
                 .IsConstant = true,
                 .Value = Type.wrap(Value)});
}

const Term *TermPool::builtIn(Op Kind, int Axis, const Term *Size) {
  bool IsConstant = Size && Size->IsConstant;
  return intern({.Kind = Kind,
                 .Type = Unsigned,
                 .IsConstant = IsConstant,
                 .Depends = Kind == Op::ThreadIdx  ? OnThreadX << Axis
                            : Kind == Op::BlockIdx ? OnBlockX << Axis
                            : Kind == Op::BlockDim ? unsigned(OnBlockDim)
                                                   : unsigned(OnGridDim),
                 .Value = IsConstant ? Size->Value : 0,
                 .A = Size,
                 .Axis = Axis});
}

const Term *TermPool::unknown(IntType Type, unsigned Depends) {
  return &Terms.emplace_back(Term{.Kind = Op::Unknown,
                                  .Type = Type,
                                  .Depends = Depends | Inexact,
                                  .Serial = unsigned(Terms.size())});
}

const Term *TermPool::apply(int64_t Name, IntType Type, unsigned Depends,
                            const Term *A, const Term *B) {
  bool Varies = (A && A->dependsOn(OnThread)) || (B && B->dependsOn(OnThread));
  return intern({.Kind = Varies ? Op::Apply : Op::Input,
                 .Type = Type,
                 .Depends = Varies ? Depends | Inexact : Depends,
                 .Value = Name,
                 .A = A,
                 .B = B});
}

const Term *TermPool::convert(const Term *A, IntType Type) {
  if (A->Type == Type)
    return A;
  if (Type == Bool)
    return A->Kind == Op::Convert && A->A->Type == Bool
               ? A->A
               : negate(binary(Op::Equal, A, constant(0, A->Type)));
  if (A->Kind == Op::Constant)
    return constant(A->Value, Type);
  return intern({.Kind = Op::Convert,
                 .Type = Type,
                 .IsConstant = A->IsConstant,
                 .Value = A->IsConstant ? Type.wrap(A->Value) : 0,
                 .A = A});
}

const Term *TermPool::negate(const Term *A) {
  return A->IsConstant        ? truth(!A->Value)
         : A->Kind == Op::Not ? A->A
                              : intern({.Kind = Op::Not, .Type = Bool, .A = A});
}

const Term *TermPool::binary(Op Kind, const Term *A, const Term *B) {
  if (Kind == Op::Both || Kind == Op::Either) {
    bool Decides = Kind == Op::Either;
    if (A->is(Decides) || B->is(!Decides) || A == B)
      return A;
    if (B->is(Decides) || A->is(!Decides))
      return B;
  }
  Term New{.Kind = Kind,
           .Type = Kind >= Op::Less ? Bool : A->Type,
           .IsConstant = A->IsConstant && B->IsConstant,
           .A = A,
           .B = B};
  if (New.IsConstant) {
    New.Value = compute(Kind, A->Type, A->Value, B->Value);
    if (New.Type == Bool || !(KeepsArithmetic || A->Depends || B->Depends))
      return constant(New.Value, New.Type);
  }
  auto IsPlain = [](const Term *T, int Value) {
    return T->Kind == Op::Constant && T->Value == Value;
  };
  if (((Kind == Op::Add || Kind == Op::Sub) && IsPlain(B, 0)) ||
      (Kind == Op::Mul && (IsPlain(B, 1) || IsPlain(A, 0))))
    return A;
  if ((Kind == Op::Add && IsPlain(A, 0)) ||
      (Kind == Op::Mul && (IsPlain(A, 1) || IsPlain(B, 0))))
    return B;
  return intern(New);
}

const Term *TermPool::select(const Term *Test, const Term *Then,
                             const Term *Else) {
  Else = convert(Else, Then->Type);
  if (Test->IsConstant || Then == Else)
    return Test->is(0) ? Else : Then;
  return intern({.Kind = Op::Select,
                 .Type = Then->Type,
                 .A = Test,
                 .B = Then,
                 .C = Else});
}

llvm::SmallVector<const Term *> conjunctsOf(const Term *Condition) {
  llvm::SmallVector<const Term *> Parts;
  if (Condition->Kind != Op::Both && !Condition->is(1))
    return {Condition};
  forEachPart(Condition, [&](const Term *Part) {
    if (Part->Kind != Op::Both && !Part->is(1))
      Parts.push_back(Part);
    return Part->Kind == Op::Both;
  });
  return Parts;
}

void forEachPart(const Term *Root,
                 llvm::function_ref<bool(const Term *)> Visit) {
  llvm::SmallDenseSet<const Term *, 32> Seen;
  for (llvm::SmallVector<const Term *> Pending{Root}; !Pending.empty();)
    if (const Term *Part = Pending.pop_back_val();
        Part && Seen.insert(Part).second && Visit(Part) &&
        Part->Kind != Op::Input)
      Pending.append({Part->C, Part->B, Part->A});
}

bool anyPart(const Term *Root, llvm::function_ref<bool(const Term *)> Matches) {
  bool Found = false;
  forEachPart(Root, [&](const Term *Part) {
    Found = Found || Matches(Part);
    return !Found;
  });
  return Found;
}

} // namespace cudalint::kernel
