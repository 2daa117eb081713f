#include "runtime-check/findings/WitnessLaunch.h"

#include "runtime-check/kernel/Guess.h"
#include "support/Files.h"

#include <algorithm>
#include <cmath>

namespace cudalint::runtime {
namespace {

constexpr Number MaxWitnessBytes = 256 * MiB;

/// For a buffer whose size is open: room for each thread, and for an array that
/// has all the integers as its dimensions.
size_t generousElements(const Witness &Run) {
  Number Product = 1;
  for (const WitnessArgument &Next : Run.Arguments)
    Product *= std::max<Number>(1, std::abs(Next.Value));
  return std::clamp<Number>(
      4 * std::max(Product, volumeOf(Run.Grid) * volumeOf(Run.Block)), 1 << 18,
      1 << 22);
}

Buffer bufferFor(const WitnessArgument &Given, const Parameter &Declared,
                 const Witness &Run) {
  if (std::ranges::count(Declared.Spelling, '*') > 1)
    throw Refusal("'" + Declared.Name + "' points to pointers");
  std::optional<size_t> Size = Given.ElementBytes;
  if (Declared.Type)
    Size = sizeOf(*Declared.Type) * Declared.Lanes;
  if (Given.Elements && !Size)
    throw Refusal("the size of an element of '" + Declared.Name +
                  "' is unknown");
  Number Bytes = Number(Given.Elements.value_or(generousElements(Run))) *
                 Size.value_or(16);
  if (!Given.Elements)
    Bytes = std::min(Bytes, MaxWitnessBytes / 4);
  if (Bytes > MaxWitnessBytes)
    throw Refusal("'" + Declared.Name + "' needs " +
                  formatNumber(std::ceil(Bytes / MiB)) +
                  " MiB, and a witness's buffer may have " +
                  formatNumber(MaxWitnessBytes / MiB) + " MiB");
  // Small integers do no harm in a struct, whether as indices or as floats.
  Element Type =
      Declared.Type.value_or(Size.value_or(4) % 4 ? Element::U8 : Element::I32);
  Buffer Data{.Name = Declared.Name,
              .Type = Type,
              .Count = static_cast<size_t>(Bytes) / sizeOf(Type),
              .Lanes = Declared.Lanes,
              .ReadOnly = Declared.ReadOnly,
              .IsUntyped = !Declared.Type};
  Data.useDefaultRange();
  return Data;
}

std::string scalarFor(const WitnessArgument &Given, const Parameter &Declared) {
  std::optional<Element> Type = Declared.Type;
  // An enumeration has no Type.
  if (Given.Is == WitnessArgument::Integer && !Type)
    for (Element Whole :
         Given.Value < 0
             ? std::array{Element::I8, Element::I16, Element::I32, Element::I64}
             : std::array{Element::U8, Element::U16, Element::U32,
                          Element::U64})
      if (sizeOf(Whole) == Declared.Bytes)
        Type = Whole;
  // An empty struct has one byte.
  if (!Type && Declared.Bytes > 1)
    throw Refusal("the witness has no value for '" + Declared.Name +
                  "' of type '" + Declared.Spelling + "'");
  std::string Bytes;
  for (unsigned Lane = 0; Type && Lane < Declared.Lanes; ++Lane) {
    Number Value = Given.Is == WitnessArgument::Integer ? Given.Value
                   : isFloat(*Type)                     ? 1.5
                                                        : 1;
    if (Value < infoOf(*Type).Least || Value > infoOf(*Type).Most)
      throw Refusal(formatNumber(Value) + " does not fit '" + Declared.Name +
                    "' of type " + infoOf(*Type).Name);
    appendElement(Bytes, *Type, Value);
  }
  return Bytes;
}

} // namespace

Launch launchOf(const Witness &Run, const Kernel &Subject) {
  // racecheck is thousands of times slower than the other tools.
  Number Threads = volumeOf(Run.Grid) * volumeOf(Run.Block),
         Most = Run.Shows == Witness::Race ? 1 << 18 : 1 << 24;
  if (Threads > Most)
    throw Refusal("the witness has " + formatNumber(Threads) +
                  " threads, and " + Run.tool() + " is given at most " +
                  formatNumber(Most));
  if (Subject.newest().UsesTextures)
    throw Refusal("it uses a texture or a surface");
  if (Run.Arguments.size() != Subject.Parameters.size())
    throw Refusal("it takes " + std::to_string(Subject.Parameters.size()) +
                  " arguments, and the witness has " +
                  std::to_string(Run.Arguments.size()));

  Launch Result{
      .Grid = Run.Grid, .Block = Run.Block, .SharedBytes = Run.SharedBytes};
  if (!Run.SharedBytes && Subject.newest().UsesDynamicShared)
    Result.SharedBytes = Launch::AllSharedMemory;
  for (size_t I = 0; I < Run.Arguments.size(); ++I) {
    const WitnessArgument &Given = Run.Arguments[I];
    const Parameter &Declared = Subject.Parameters[I];
    bool IsAddress = Given.Is == WitnessArgument::Buffer ||
                     Given.Is == WitnessArgument::Null;
    if (Given.Is != WitnessArgument::Unknown && IsAddress != Declared.IsPointer)
      throw Refusal("'" + Declared.Name + "' is " + (IsAddress ? "no" : "a") +
                    " pointer, unlike the witness's argument");
    std::string Bytes = Declared.IsPointer ? "" : scalarFor(Given, Declared);
    Bytes.resize(Declared.Bytes);
    Result.Parameters.push_back(std::move(Bytes));
    // The driver allocates no empty buffer, and no access to null is valid.
    if (Declared.IsPointer && Given.Is != WitnessArgument::Null &&
        Given.Elements != 0) {
      Buffer &Data =
          Result.Buffers.emplace_back(bufferFor(Given, Declared, Run));
      Data.Seed = Data.Parameter = I;
    }
  }
  watchVariables(Subject, Result);
  return Result;
}

} // namespace cudalint::runtime
