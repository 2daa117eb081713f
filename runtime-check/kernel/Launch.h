// One run of a kernel: its shape and arguments, and what came of it. A spec or
// a guess makes the Launch; a child process turns it into an Outcome.
#pragma once

#include "runtime-check/kernel/Entry.h"
#include "support/Encoding.h"

#include <cstdint>

namespace cudalint::runtime {

struct Tolerance {
  double Relative = 0, Absolute = 0;
};
CUDALINT_FIELDS(Tolerance, Relative, Absolute)

struct Buffer {
  enum class Filling { Random, Iota, Constant, Given, Unchanged };
  enum class Comparison { InOrder, AnyOrder, Skip };

  std::string Name;
  Element Type = Element::U8;
  size_t Count = 0;
  /// 4 where four elements make one float4.
  unsigned Lanes = 1;

  Filling Fill = Filling::Random;
  /// The range of Random. Low is also the Constant.
  Number Low = 0, High = 0;
  uint64_t Seed = 0;
  std::string Given;
  /// Empty if nothing is expected.
  std::string Expected;
  Comparison Compare = Comparison::InOrder;
  bool ReadOnly = false;
  /// Its bytes may hold anything, such as floats that differ by rounding.
  bool IsUntyped = false;

  /// The variable that it is, or else where its address goes: the parameter,
  /// and the byte in that parameter.
  std::string Symbol;
  size_t Parameter = 0, Byte = 0;
  /// The element that the kernel's pointer points to.
  size_t Offset = 0;

  size_t bytes() const { return Count * sizeOf(Type); }
  /// What the first \p Elements hold before the kernel runs.
  std::string initialBytes(size_t Elements) const;
  /// Floats around zero, and integers small enough to be indices.
  void useDefaultRange();
};
CUDALINT_FIELDS(Buffer, Name, Type, Count, Lanes, Fill, Low, High, Seed, Given,
                Expected, Compare, ReadOnly, IsUntyped, Symbol, Parameter, Byte,
                Offset)

struct Launch {
  enum class Origin {
    Spec,
    /// Arguments that most kernels accept.
    Guess,
    /// Integers over their whole range, which many kernels do not.
    WideGuess,
    /// One thread and integers of 1: shows whether a fault needs any more.
    SmallestGuess,
  };
  static constexpr unsigned AllSharedMemory = ~0U;

  Origin From = Origin::Spec;
  Extent Grid{1, 1, 1}, Block{1, 1, 1};
  unsigned SharedBytes = 0;
  /// Each parameter's bytes, with zeros where addresses go.
  std::vector<std::string> Parameters;
  std::vector<Buffer> Buffers;
  /// Empty for each type's default.
  std::optional<Tolerance> Allowed;
  /// The parameter that seems to count the buffers' elements, and its value.
  std::string CountName;
  size_t CountValue = 0;

  bool isGuess() const { return From != Origin::Spec; }
  bool expectsValues() const;
  /// "<<<2, 128>>>".
  std::string shape() const;
};
CUDALINT_FIELDS(Launch, From, Grid, Block, SharedBytes, Parameters, Buffers,
                Allowed, CountName, CountValue)

struct BufferOutcome {
  /// The contents, at least as far as the last element that changed.
  std::string Bytes;
  /// The elements that changed lie in [First, End).
  size_t First = 0, End = 0;
  /// The nearest element that was written outside the buffer.
  std::optional<int64_t> Stray;
  /// The same launch left other values in it another time.
  bool Varies = false;
};
CUDALINT_FIELDS(BufferOutcome, Bytes, First, End, Stray, Varies)

struct Outcome {
  enum class Ending {
    NotTried,
    Finished,
    Trapped,
    Crashed,
    TimedOut,
    /// The driver would not start it in this shape.
    Rejected,
    NotLoaded,
    /// The machine's fault, not the kernel's.
    Unavailable,
  };

  Ending End = Ending::NotTried;
  std::string Cause, Log;
  std::vector<BufferOutcome> Buffers;

  /// It finished, and wrote nothing outside its buffers.
  bool isClean() const;
  bool wroteAnything() const;
};
CUDALINT_FIELDS(Outcome, End, Cause, Log, Buffers)

} // namespace cudalint::runtime
