#include "runtime-check/judge/Compare.h"

#include <algorithm>
#include <cmath>

namespace cudalint::runtime {

static double defaultPrecision(Element Type) {
  switch (Type) {
  case Element::F16:
    return 4e-3;
  case Element::BF16:
    return 3e-2;
  case Element::F32:
    return 1e-4;
  case Element::F64:
    return 1e-9;
  default:
    return 0;
  }
}

static std::vector<Number> valuesOf(const Buffer &Data, std::string Bytes,
                                    size_t Count) {
  if (Bytes.size() < Count * sizeOf(Data.Type))
    Bytes += Data.initialBytes(Count).substr(Bytes.size());
  std::vector<Number> Values(Count);
  for (size_t I = 0; I < Count; ++I)
    Values[I] = elementAt(Bytes, Data.Type, I);
  if (Data.Compare == Buffer::Comparison::AnyOrder)
    std::sort(Values.begin(),
              std::partition(Values.begin(), Values.end(),
                             [](Number Value) { return !std::isnan(Value); }));
  return Values;
}

/// A sum that cancels to nearly nothing has the rounding error of its terms, so
/// the default absolute tolerance follows the buffer's typical value.
static double typicalMagnitude(std::vector<Number> Values) {
  std::erase_if(Values, [](Number Value) { return !std::isnormal(Value); });
  if (Values.empty())
    return 0;
  auto Middle = Values.begin() + Values.size() / 2;
  std::ranges::nth_element(Values, Middle, {},
                           [](Number Value) { return std::abs(Value); });
  return std::abs(*Middle);
}

static bool isClose(Number Found, Number Wanted, Tolerance Allowed) {
  if (!std::isfinite(Found) || !std::isfinite(Wanted))
    return Found == Wanted || (std::isnan(Found) && std::isnan(Wanted));
  return std::abs(Found - Wanted) <=
         Allowed.Absolute + Allowed.Relative * std::abs(Wanted);
}

std::optional<Difference> compare(const Buffer &Data, std::string Found,
                                  std::string Wanted,
                                  std::optional<Tolerance> Stated) {
  if (Data.Compare == Buffer::Comparison::Skip || Found == Wanted)
    return std::nullopt;
  size_t Count = std::max(Found.size(), Wanted.size()) / sizeOf(Data.Type);
  std::vector<Number> Left = valuesOf(Data, std::move(Found), Count),
                      Right = valuesOf(Data, std::move(Wanted), Count);
  double Precision = defaultPrecision(Data.Type),
         Coarse = std::max(2e-2, 4 * Precision),
         Scale = typicalMagnitude(Right);
  Tolerance Allowed = Stated.value_or(Tolerance{Precision, Precision * Scale});

  std::optional<Difference> Result;
  for (size_t I = 0; I < Count; ++I) {
    if (isClose(Left[I], Right[I], Allowed))
      continue;
    if (!Result)
      Result = {I, 0, Left[I], Right[I], !Stated && isFloat(Data.Type)};
    ++Result->Count;
    Result->Slight &= isClose(Left[I], Right[I], {Coarse, Coarse * Scale});
  }
  return Result;
}

} // namespace cudalint::runtime
