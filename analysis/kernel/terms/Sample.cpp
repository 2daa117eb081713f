#include "analysis/kernel/terms/Sample.h"

namespace cudalint::kernel {

int64_t Sample::input(const Term *Input) const {
  if (auto Known = Chosen.find(Input); Known != Chosen.end())
    return Known->second;
  int64_t Value = std::max<int64_t>(Usual + Spread * (Input->Serial % 8), 1);
  return std::min(Value, int64_t(1) << std::max(Input->Type.Bits - 2, 0));
}

void Sample::choose(const Term *Variable, int64_t Value) {
  (Variable->Kind == Op::ThreadIdx  ? Thread[Variable->Axis]
   : Variable->Kind == Op::BlockIdx ? Block[Variable->Axis]
                                    : Chosen[Variable]) =
      Variable->Type.wrap(Value);
}

namespace {

struct Evaluation {
  const Sample &Values;
  bool HashesData, Failed = false;
  llvm::SmallDenseMap<const Term *, int64_t, 16> Known{};

  int64_t of(const Term *T) {
    if (!T || T->IsConstant)
      return T ? T->Value : 0;
    if (T->Depth < 4 && T->Kind != Op::Both)
      return afresh(T);
    if (auto Found = Known.find(T); Found != Known.end())
      return Found->second;
    int64_t Value = afresh(T);
    return Known[T] = Value;
  }

  int64_t afresh(const Term *T) {
    switch (T->Kind) {
    case Op::Input:
      return Values.input(T);
    case Op::ThreadIdx:
      return Values.Thread[T->Axis];
    case Op::BlockIdx:
      return Values.Block[T->Axis];
    case Op::BlockDim:
    case Op::GridDim:
    case Op::Convert:
      return T->Type.wrap(of(T->A));
    case Op::Unknown:
      Failed = true;
      return 0;
    case Op::Apply: {
      Failed |= !HashesData;
      uint64_t Hash = T->Value;
      for (const Term *Operand : {T->A, T->B})
        Hash = (Hash ^ of(Operand) ^ Hash >> 31) * 0x9e3779b97f4a7c15 + 1;
      return T->Type.wrap(Hash ^ Hash >> 32);
    }
    case Op::Not:
      return !of(T->A);
    case Op::Select:
      return of(of(T->A) ? T->B : T->C);
    default:
      int64_t Left = of(T->A);
      return compute(T->Kind, T->A->Type, Left, of(T->B));
    }
  }
};

} // namespace

std::optional<int64_t> Sample::evaluate(const Term *Root,
                                        bool HashesData) const {
  Evaluation Run{*this, HashesData};
  int64_t Value = Run.of(Root);
  return Run.Failed ? std::nullopt : std::optional(Value);
}

} // namespace cudalint::kernel
