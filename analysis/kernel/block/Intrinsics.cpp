// The toolkit's functions that synchronise or use memory, by their names.
#include "analysis/Syntax.h"
#include "analysis/kernel/block/BlockRun.h"

using namespace clang;

namespace cudalint::kernel {

std::optional<int64_t> BlockRun::numberOf(const Value &Operand,
                                          const Stmt *At) {
  return Here ? read(Operand, At).commonTo(Here->Lanes) : std::nullopt;
}

std::optional<Value> BlockRun::modelWarp(const Call &Made) {
  StringRef Name = Made.Name;
  QualType Type = Made.Node->getType();
  SmallVector<Value, 4> Given;
  for (const Value &Operand : Made.Arguments)
    Given.push_back(read(Operand, Made.Node));
  warpPrimitive(Made.Node, Given.empty() ? Math.constant(~0U)
                                         : Math.convert(Given[0], Unsigned));
  if (!Here || Given.size() < 2)
    return unknownOf(Type);
  const Term *Width =
      Given.size() > 3 ? Given[3].Symbol : Terms.constant(WarpSize);
  bool IsShuffle = Name.starts_with("__shfl");
  if (IsShuffle && Width->IsConstant && Here->Lanes.any() &&
      (Width->Value > WarpSize || !std::has_single_bit(uint64_t(Width->Value))))
    Barriers.Found.push_back({Divergence::BadWidth, spot(Made.Node),
                              Here->Lanes.lowest(), 0, Here->Whole,
                              Width->Value});
  const Value &Operand = Given[1];
  if (!Operand.IsKnown || Operand.IsPlace || Here->Doubts)
    return unknownOf(Type);
  const Term *Symbol =
      Terms.unknown(Code.intTypeOf(Type), Operand.Symbol->Depends | OnThread);
  if (Name == "__ballot_sync") {
    Mask Votes = Here->Lanes & Math.lanesWhere(truthOf(Operand), 1);
    return typed(
        Math.perLane(Symbol,
                     [&](int Lane) { return Votes.Warps[Lane / WarpSize]; }),
        Type);
  }
  if (Name != "__shfl_sync" || !Width->is(WarpSize) || !Given[2].IsKnown)
    return unknownOf(Type);
  return typed(Math.perLane(Symbol,
                            [&](int Lane) {
                              int From = Lane / WarpSize * WarpSize +
                                         (Given[2][Lane] & (WarpSize - 1));
                              return Operand[From < Math.Threads ? From : Lane];
                            }),
               Type);
}

std::optional<Value> BlockRun::model(const Call &Made) {
  QualType Type = Made.Node->getType();
  if (isa<CUDAKernelCallExpr>(Made.Node))
    return unknownOf(Type);
  if (!Made.InLibrary)
    return std::nullopt;
  if (Made.Library == "cooperative_groups")
    return modelGroups(Made);
  if (Made.Library == "cub")
    return modelCub(Made);
  if (Made.Library == "cuda" || Made.Library == "nvcuda")
    return modelAsync(Made);
  StringRef Name = Made.Name;
  const auto &Given = Made.Arguments;
  auto Operand = [&](size_t Index) { return read(Given[Index], Made.Node); };
  if (Name.starts_with("__") && Name.contains("syncthreads")) {
    barrier(Made.Node);
    // A vote's result is the same in all threads.
    return typed(sampled(Terms.apply(Code.idOf(Made.Node), Int, OnData,
                                     Terms.constant(Orderings))),
                 Type);
  }
  if (Name == "__syncwarp" ||
      (Name.starts_with("__") && Name.ends_with("_sync") && Given.size() > 1))
    return modelWarp(Made);
  if (Given.empty() && !isOneOf(Name, {"__trap", "__pipeline_commit"}))
    return std::nullopt;

  if (Name == "__trap") {
    halt();
  } else if (Name == "__barrier_sync" && numberOf(Given[0], Made.Node) == 0) {
    barrier(Made.Node);
  } else if (Name.starts_with("__barrier_sync")) {
    meet(Operand(0), true, true);
  } else if (Name.starts_with("__mbarrier")) {
    meetAtMemoryBarrier(Name.contains("arrive"), Name.contains("wait"));
  } else if (Name == "__pipeline_memcpy_async") {
    copyAsync(Made.Node, Operand(0), numberOf(Given[2], Made.Node).value_or(0));
  } else if (Name == "__pipeline_commit") {
    commitCopies();
  } else if (Name == "__pipeline_wait_prior") {
    awaitCopies(numberOf(Given[0], Made.Node).value_or(-1));
  } else if (Name.starts_with("__cvta_") || Name == "__nvvm_get_smem_pointer") {
    return convert(Operand(0), Type);
  } else if (isOneOf(Name, {"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu",
                            "__ldcv"})) {
    Value Place = pointee(Operand(0));
    return isAggregate(Place.Type) ? Place : load(Place, Made.Node);
  } else if (isOneOf(Name, {"__stcg", "__stcs", "__stwb", "__stwt"})) {
    assign(pointee(Operand(0)), Given[1], Made.Node);
  } else if (Name.starts_with("atomic") && Name.size() > 6 &&
             isUppercase(Name[6])) {
    Value Place = pointee(Operand(0));
    touch(Made.Node, Place, Code.sizeOf(Place.Type), Access::Atomic, nullptr);
  } else if (isOneOf(Name, {"__builtin_assume", "__assume"})) {
    const Path *From =
        std::exchange(Here, Ways.where(Here, Math.negate(truthOf(Operand(0)))));
    halt();
    Here = From;
  } else if (isOneOf(Name, {"__popc", "__ffs", "__clz"}) &&
             Operand(0).IsKnown) {
    Value Bits = Operand(0);
    auto Count = [&](int Lane) {
      uint32_t Word = Bits[Lane];
      return Name == "__popc"  ? std::popcount(Word)
             : Name == "__clz" ? std::countl_zero(Word)
             : Word            ? std::countr_zero(Word) + 1
                               : 0;
    };
    return typed(
        Bits.Symbol->IsConstant
            ? Math.constant(Count(0), Int)
            : Math.perLane(Terms.unknown(Int, Bits.Symbol->Depends), Count),
        Type);
  } else {
    return std::nullopt;
  }
  return unknownOf(Type);
}

} // namespace cudalint::kernel
