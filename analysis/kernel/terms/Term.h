// Integer expressions over the thread, the block and the program's inputs.
// Equal terms are one object, so pointers compare them.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <optional>

namespace cudalint::kernel {

struct IntType {
  uint8_t Bits = 64;
  bool IsSigned = true;

  int64_t wrap(uint64_t Value) const {
    int Spare = 64 - Bits;
    return IsSigned ? int64_t(Value << Spare) >> Spare
                    : int64_t(Value << Spare >> Spare);
  }
  bool operator==(const IntType &) const = default;
};

constexpr IntType Bool{1, false}, Int{32, true}, Unsigned{32, false}, Long{};

/// What a value depends on, as bits.
enum Dependence : unsigned {
  OnThreadX = 1,
  OnThread = 7 * OnThreadX,
  OnBlockX = 8,
  OnBlock = 7 * OnBlockX,
  OnBlockDim = 1 << 6,
  OnGridDim = 1 << 7,
  /// A value that the program's user or caller is free to choose.
  OnInput = 1 << 8,
  /// What was loaded from memory, or computed in floating point.
  OnData = 1 << 9,
  /// The result of code that was not followed.
  OnUnseen = 1 << 10,
  /// A part that is no expression, so that no solver can judge the term.
  Inexact = 1 << 11,
  /// What the GPU tells of itself. It comes with OnUnseen.
  OnGpu = 1 << 12,
  OnGuess = OnInput | OnData | OnUnseen,
};

enum class Op : uint8_t {
  Constant,
  /// An unknown that all threads share. A sample gives it a value.
  Input,
  /// Each has an Axis. A size's operand is what the launch gives.
  ThreadIdx,
  BlockIdx,
  BlockDim,
  GridDim,
  /// Nothing is known of it, not even that two threads differ in it.
  Unknown,
  /// Some function of its operands, which its Value names.
  Apply,
  Convert,
  Not,
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Min,
  Max,
  Less,
  Equal,
  Both,
  Either,
  Select,
};

struct Term {
  Op Kind;
  IntType Type;
  /// Whether Value is its value. A constant may keep its operands.
  bool IsConstant = false;
  unsigned Depends = 0, Depth = 0, Serial = 0;
  /// A bit, by its hash, for each piece of data that it depends on.
  uint64_t Loads = 0;
  /// On an Input or an Apply, the name that TermPool::apply was given.
  int64_t Value = 0;
  const Term *A = nullptr, *B = nullptr, *C = nullptr;
  /// Of a built-in variable.
  int Axis = 0;

  bool dependsOn(unsigned Bits) const { return Depends & Bits; }
  bool is(int64_t Number) const { return IsConstant && Value == Number; }
  /// Without the conversions around it.
  const Term *bare() const { return Kind == Op::Convert ? A->bare() : this; }
};

/// An operation on two values of type \p Operands. One that C++ leaves
/// undefined gives 0.
inline int64_t compute(Op Kind, IntType Operands, int64_t L, int64_t R) {
  uint64_t UL = L, UR = R;
  bool IsSigned = Operands.IsSigned;
  switch (Kind) {
  case Op::Add:
    return Operands.wrap(UL + UR);
  case Op::Sub:
    return Operands.wrap(UL - UR);
  case Op::Mul:
    return Operands.wrap(UL * UR);
  case Op::Div:
    return !R ? 0 : !IsSigned ? UL / UR : R == -1 ? 0 - UL : L / R;
  case Op::Rem:
    return !R ? 0 : !IsSigned ? UL % UR : R == -1 ? 0 : L % R;
  case Op::Shl:
    return UR < 64 ? Operands.wrap(UL << UR) : 0;
  case Op::Shr:
    return UR > 63 ? 0 : IsSigned ? L >> UR : UL >> UR;
  case Op::And:
  case Op::Both:
    return L & R;
  case Op::Or:
  case Op::Either:
    return L | R;
  case Op::Xor:
    return L ^ R;
  case Op::Min:
    return (IsSigned ? L < R : UL < UR) ? L : R;
  case Op::Max:
    return (IsSigned ? L < R : UL < UR) ? R : L;
  case Op::Less:
    return IsSigned ? L < R : UL < UR;
  default:
    return L == R;
  }
}

class TermPool {
public:
  const Term *constant(int64_t Value, IntType Type = Long);
  const Term *truth(bool Value) { return constant(Value, Bool); }
  /// One of the four built-in variables.
  const Term *builtIn(Op Kind, int Axis, const Term *Size = nullptr);
  const Term *unknown(IntType Type, unsigned Depends);
  /// The function \p Name of the operands. It is an input if all threads share
  /// those. A name stands for an operator, a function or a variable, and 0 for
  /// none of these.
  const Term *apply(int64_t Name, IntType Type, unsigned Depends,
                    const Term *A = nullptr, const Term *B = nullptr);

  const Term *convert(const Term *A, IntType Type);
  const Term *negate(const Term *A);
  /// \p B has the type of \p A, unless it is a shift's count.
  const Term *binary(Op Kind, const Term *A, const Term *B);
  const Term *select(const Term *Test, const Term *Then, const Term *Else);
  const Term *both(const Term *A, const Term *B) {
    return binary(Op::Both, A, B);
  }
  const Term *less(const Term *A, const Term *B) {
    return binary(Op::Less, convert(A, Long), convert(B, Long));
  }
  const Term *equal(const Term *A, const Term *B) {
    return binary(Op::Equal, convert(A, Long), convert(B, Long));
  }

  /// Whether arithmetic on constants keeps its operands, which show how a grid
  /// was rounded.
  bool KeepsArithmetic = false;

private:
  const Term *intern(Term New);

  struct SameTerm : llvm::DenseMapInfo<const Term *> {
    static unsigned getHashValue(const Term *T);
    static bool isEqual(const Term *L, const Term *R);
  };
  std::deque<Term> Terms;
  llvm::DenseSet<const Term *, SameTerm> Index;
};

/// The conditions that \p Condition is the conjunction of.
llvm::SmallVector<const Term *> conjunctsOf(const Term *Condition);

/// Visits each distinct part of a term. An input has no parts, and neither has
/// a term for which \p Visit returns false.
void forEachPart(const Term *Root,
                 llvm::function_ref<bool(const Term *)> Visit);

/// Whether a term, or any part of it, matches.
bool anyPart(const Term *Root, llvm::function_ref<bool(const Term *)> Matches);

} // namespace cudalint::kernel
