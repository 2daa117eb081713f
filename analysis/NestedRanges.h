// Finds what lies around a place among ranges that nest and never cross.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include <tuple>
#include <vector>

namespace cudalint {

template <typename Point, typename T> class NestedRanges {
public:
  struct Range {
    Point First, Last;
    T Value;
    /// Of two ranges with the same ends, the one given first is the outer.
    size_t Order = 0;
    const Range *Outer = nullptr;
  };

  explicit NestedRanges(std::vector<Range> Given) : All(std::move(Given)) {
    for (auto [Order, Each] : llvm::enumerate(All))
      Each.Order = Order;
    llvm::sort(All, [](const Range &A, const Range &B) {
      return std::tie(A.First, B.Last, A.Order) <
             std::tie(B.First, A.Last, B.Order);
    });
    for (size_t I = 1; I < All.size(); ++I)
      All[I].Outer = climb(&All[I - 1], All[I].First);
  }
  NestedRanges(const NestedRanges &) = delete;
  NestedRanges &operator=(const NestedRanges &) = delete;

  /// The innermost range that holds \p Place, if any.
  const Range *around(const Point &Place) const {
    size_t Begun = All.size() - after(Place).size();
    return Begun ? climb(&All[Begun - 1], Place) : nullptr;
  }

  /// The ranges that begin after \p Place, nearest first.
  llvm::ArrayRef<Range> after(const Point &Place) const {
    auto Next = llvm::partition_point(
        All, [&](const Range &Each) { return Each.First <= Place; });
    return llvm::ArrayRef(All).drop_front(Next - All.begin());
  }

private:
  static const Range *climb(const Range *Inner, const Point &Place) {
    while (Inner && Inner->Last < Place)
      Inner = Inner->Outer;
    return Inner;
  }

  std::vector<Range> All;
};

} // namespace cudalint
