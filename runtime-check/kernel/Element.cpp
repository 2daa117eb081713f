#include "runtime-check/kernel/Element.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace cudalint::runtime {

static_assert(std::endian::native == std::endian::little &&
              LDBL_MANT_DIG >= 64);

constexpr ElementInfo Elements[] = {
    {"bool", "b1", 1, 0, 1},
    {"i8", "i1", 1, INT8_MIN, INT8_MAX},
    {"u8", "u1", 1, 0, UINT8_MAX},
    {"i16", "i2", 2, INT16_MIN, INT16_MAX},
    {"u16", "u2", 2, 0, UINT16_MAX},
    {"i32", "i4", 4, INT32_MIN, INT32_MAX},
    {"u32", "u4", 4, 0, UINT32_MAX},
    {"i64", "i8", 8, INT64_MIN, INT64_MAX},
    {"u64", "u8", 8, 0, UINT64_MAX},
    {"f16", "f2", 2, -65504, 65504, 4e-3},
    {"bf16", "V2", 2, -FLT_MAX, FLT_MAX, 3e-2},
    {"f32", "f4", 4, -FLT_MAX, FLT_MAX, 1e-4},
    {"f64", "f8", 8, -DBL_MAX, DBL_MAX, 1e-9},
};

const ElementInfo &infoOf(Element Type) {
  return Elements[static_cast<int>(Type)];
}

std::vector<std::string> elementNames() {
  std::vector<std::string> Names;
  for (const ElementInfo &Info : Elements)
    Names.emplace_back(Info.Name);
  return Names;
}

namespace {

/// A 16-bit IEEE format: the bits that are not sign or fraction are exponent.
struct ShortFloat {
  int FractionBits;

  int bias() const { return (1 << (14 - FractionBits)) - 1; }
  unsigned infinity() const { return 0x7FFF >> FractionBits << FractionBits; }

  unsigned encode(double Value) const {
    if (std::isnan(Value))
      return 0x7FFF;
    unsigned Sign = std::signbit(Value) ? 0x8000 : 0;
    Value = std::abs(Value);
    if (Value >= std::ldexp(1.0, bias() + 1))
      return Sign | infinity();
    int Exponent = std::max(std::ilogb(Value), 1 - bias());
    auto Significand = static_cast<unsigned>(
        std::nearbyint(std::ldexp(Value, FractionBits - Exponent)));
    // The significand's leading 1, and any carry, add to the exponent.
    return Sign | (((Exponent + bias() - 1) << FractionBits) + Significand);
  }

  double decode(unsigned Bits) const {
    unsigned Magnitude = Bits & 0x7FFF, One = 1U << FractionBits;
    int Exponent = Magnitude / One;
    double Value = Magnitude > infinity() ? NAN : INFINITY;
    if (Magnitude < infinity())
      Value = std::ldexp(Magnitude % One + (Exponent ? One : 0),
                         std::max(Exponent, 1) - bias() - FractionBits);
    return Bits & 0x8000 ? -Value : Value;
  }
};

constexpr ShortFloat Half{10}, BrainFloat{7};

uint64_t bitsOf(Element Type, Number Value) {
  switch (Type) {
  case Element::F16:
    return Half.encode(Value);
  case Element::BF16:
    return BrainFloat.encode(Value);
  case Element::F32:
    return std::bit_cast<uint32_t>(static_cast<float>(Value));
  case Element::F64:
    return std::bit_cast<uint64_t>(static_cast<double>(Value));
  default:
    return Value < 0 ? static_cast<int64_t>(Value)
                     : static_cast<uint64_t>(Value);
  }
}

} // namespace

void appendElement(std::string &Bytes, Element Type, Number Value) {
  uint64_t Bits = bitsOf(Type, Value);
  Bytes.append(reinterpret_cast<const char *>(&Bits), sizeOf(Type));
}

Number elementAt(std::string_view Bytes, Element Type, size_t Index) {
  const ElementInfo &Info = infoOf(Type);
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes.data() + Index * Info.Bytes, Info.Bytes);
  switch (Type) {
  case Element::F16:
    return Half.decode(Bits);
  case Element::BF16:
    return BrainFloat.decode(Bits);
  case Element::F32:
    return std::bit_cast<float>(static_cast<uint32_t>(Bits));
  case Element::F64:
    return std::bit_cast<double>(Bits);
  default:
    return Bits > Info.Most ? Bits + 2 * Info.Least : Bits;
  }
}

std::string formatNumber(Number Value) {
  char Text[48];
  bool IsWhole = std::abs(Value) <= UINT64_MAX && Value == std::floor(Value);
  std::snprintf(Text, sizeof Text, IsWhole ? "%.0Lf" : "%.9Lg", Value);
  return Text;
}

} // namespace cudalint::runtime
