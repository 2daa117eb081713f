#include "runtime-check/kernel/Launch.h"

#include <algorithm>
#include <cmath>

namespace cudalint::runtime {

/// SplitMix64's finaliser, which gives every machine the same inputs.
static uint64_t scramble(uint64_t Bits) {
  Bits = (Bits ^ Bits >> 30) * 0xBF58476D1CE4E5B9;
  Bits = (Bits ^ Bits >> 27) * 0x94D049BB133111EB;
  return Bits ^ Bits >> 31;
}

static Number valueAt(const Buffer &Data, size_t Index) {
  if (Data.Fill == Buffer::Filling::Constant)
    return Data.Low;
  if (Data.Fill == Buffer::Filling::Iota)
    return std::fmod(Index, infoOf(Data.Type).Most + 1);
  uint64_t Bits =
      scramble(scramble(Data.Seed + 1) + Index * 0x9E3779B97F4A7C15);
  // Floats take 256 levels. In the default range, sums of them are exact in any
  // order, and none is zero.
  if (isFloat(Data.Type))
    return Data.Low + (Data.High - Data.Low) * (Bits % 256 + 0.5L) / 256;
  auto Span = static_cast<uint64_t>(Data.High - Data.Low);
  return Data.Low + (Span == UINT64_MAX ? Bits : Bits % (Span + 1));
}

std::string Buffer::initialBytes(size_t Elements) const {
  if (Fill == Filling::Given)
    return Given.substr(0, Elements * sizeOf(Type));
  std::string Bytes;
  Bytes.reserve(Elements * sizeOf(Type));
  for (size_t I = 0; I < Elements; ++I)
    appendElement(Bytes, Type, valueAt(*this, I));
  return Bytes;
}

void Buffer::useDefaultRange() {
  Low = isFloat(Type) ? -2 : 0;
  High = isFloat(Type) ? 2 : std::min<Number>(31, infoOf(Type).Most);
}

static std::string describe(Extent Sizes) {
  auto [X, Y, Z] = Sizes;
  if (Y == 1 && Z == 1)
    return std::to_string(X);
  return std::to_string(X) + "x" + std::to_string(Y) +
         (Z == 1 ? "" : "x" + std::to_string(Z));
}

bool Launch::expectsValues() const {
  return std::ranges::any_of(
      Buffers, [](const Buffer &Data) { return !Data.Expected.empty(); });
}

std::string Launch::shape() const {
  return "<<<" + describe(Grid) + ", " + describe(Block) + ">>>";
}

bool Outcome::isClean() const {
  return End == Ending::Finished &&
         std::ranges::none_of(Buffers, [](const BufferOutcome &Result) {
           return Result.Stray.has_value();
         });
}

bool Outcome::wroteAnything() const {
  return std::ranges::any_of(Buffers, &BufferOutcome::End);
}

} // namespace cudalint::runtime
