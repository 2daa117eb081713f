#include "runtime-check/judge/Compare.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cudalint::runtime {

/// Sorts by value, with NaNs last. \p Word is as wide as \p Type.
template <class Word> static void sortAs(std::string &Bytes, Element Type) {
  std::vector<Word> Words(Bytes.size() / sizeof(Word));
  std::memcpy(Words.data(), Bytes.data(), Words.size() * sizeof(Word));
  auto End = std::partition(Words.begin(), Words.end(), [&](const Word &Bits) {
    return !std::isnan(elementAt(
        {reinterpret_cast<const char *>(&Bits), sizeof Bits}, Type, 0));
  });
  // With the sign bit flipped, and all bits of a negative float, the words are
  // in the order of their values.
  Word Sign = infoOf(Type).Least < 0 ? Word(1) << (8 * sizeof(Word) - 1) : 0;
  std::ranges::sort(Words.begin(), End, {}, [&](Word Bits) -> Word {
    return isFloat(Type) && (Bits & Sign) ? ~Bits : Bits ^ Sign;
  });
  std::memcpy(Bytes.data(), Words.data(), Words.size() * sizeof(Word));
}

/// By the logarithm of an element's size.
constexpr std::array Sorters{sortAs<uint8_t>, sortAs<uint16_t>,
                             sortAs<uint32_t>, sortAs<uint64_t>};

/// \p Count elements, in the order in which they are compared. A buffer may
/// have gigabytes, so \p Copy is used only if \p Bytes will not do.
static std::string_view arrange(const Buffer &Data, std::string_view Bytes,
                                size_t Count, std::string &Copy) {
  bool IsShort = Bytes.size() < Count * sizeOf(Data.Type),
       Sorts = Data.Compare == Buffer::Comparison::AnyOrder;
  if (!IsShort && !Sorts)
    return Bytes;
  if (IsShort)
    Copy = Data.initialBytes(Count);
  Copy.replace(0, Bytes.size(), Bytes);
  if (Sorts && Count)
    Sorters[std::countr_zero(sizeOf(Data.Type))](Copy, Data.Type);
  return Copy;
}

/// The median of the finite magnitudes above zero. The default absolute
/// tolerance follows it, since a sum that cancels to nearly nothing has the
/// rounding error of its terms. Magnitudes sort as their bits do, so counting
/// finds it, 16 bits in each pass.
static double typicalMagnitude(std::string_view Bytes, Element Type) {
  size_t Count = Bytes.size() / sizeOf(Type), Rank = 0;
  uint64_t Median = 0;
  for (int Shift = 48; Shift >= 0; Shift -= 16) {
    std::vector<size_t> Tally(1 << 16);
    size_t Total = 0;
    for (size_t I = 0; I < Count; ++I) {
      double Magnitude = std::abs(elementAt(Bytes, Type, I));
      uint64_t Bits = std::bit_cast<uint64_t>(Magnitude) >> Shift;
      if (Magnitude > 0 && std::isfinite(Magnitude) && Bits >> 16 == Median) {
        ++Tally[Bits & 0xFFFF];
        ++Total;
      }
    }
    if (!Total)
      return 0;
    if (Shift == 48)
      Rank = Total / 2;
    size_t Digit = 0;
    while (Rank >= Tally[Digit])
      Rank -= Tally[Digit++];
    Median = Median << 16 | Digit;
  }
  return std::bit_cast<double>(Median);
}

static bool isClose(Number Found, Number Wanted, Tolerance Allowed) {
  if (!std::isfinite(Found) || !std::isfinite(Wanted))
    return Found == Wanted || (std::isnan(Found) && std::isnan(Wanted));
  return std::abs(Found - Wanted) <=
         Allowed.Absolute + Allowed.Relative * std::abs(Wanted);
}

std::optional<Difference> compare(const Buffer &Data, std::string_view Found,
                                  std::string_view Wanted,
                                  std::optional<Tolerance> Stated) {
  if (Data.Compare == Buffer::Comparison::Skip || Found == Wanted)
    return std::nullopt;
  size_t Count = std::max(Found.size(), Wanted.size()) / sizeOf(Data.Type);
  std::string FoundCopy, WantedCopy;
  Found = arrange(Data, Found, Count, FoundCopy);
  Wanted = arrange(Data, Wanted, Count, WantedCopy);
  double Precision = infoOf(Data.Type).Precision,
         Coarse = std::max(2e-2, 4 * Precision),
         Scale = !Stated && isFloat(Data.Type)
                     ? typicalMagnitude(Wanted, Data.Type)
                     : 0;
  Tolerance Allowed = Stated.value_or(Tolerance{Precision, Precision * Scale});

  std::optional<Difference> Result;
  for (size_t I = 0; I < Count; ++I) {
    Number Left = elementAt(Found, Data.Type, I),
           Right = elementAt(Wanted, Data.Type, I);
    if (isClose(Left, Right, Allowed))
      continue;
    if (!Result)
      Result = {I, 0, Left, Right, !Stated && isFloat(Data.Type)};
    ++Result->Count;
    Result->Slight &= isClose(Left, Right, {Coarse, Coarse * Scale});
  }
  return Result;
}

} // namespace cudalint::runtime
