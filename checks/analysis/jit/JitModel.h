// What the JIT checks ask about: at this call, these keys with these values,
// from these expressions; and what becomes of the log when the call fails.
//
//   Survey  ->  Interpreter  ->  Steps
//   (where      (runs those functions path by path over Clang's CFG, and
//    to look)    enters the user's helpers)
//
// The interpreter is bounded and forgets rather than guesses, so any value may
// be unknown. A check reports only on what is known.
#pragma once

#include "checks/Pass.h"
#include "checks/analysis/jit/EntryPoints.h"
#include "checks/analysis/jit/Options.h"
#include "checks/analysis/jit/Value.h"

namespace cudalint::jit {

/// A key and the value at the same index.
struct Slot {
  Value Key;
  Value Item;
  /// Null if the key is unknown.
  const OptionInfo *Option = nullptr;
  /// The number of elements behind Item, if it points into a known buffer.
  std::optional<int64_t> Room;
};

enum class LogRequest { Unknown, Absent, Present };

/// The arguments of a step on one path.
struct Arrival {
  Value Count, Keys, Values;
  std::optional<int64_t> KeysLength, ValuesLength;
  /// The first Count slots. If Count is unknown, those with known keys.
  std::vector<Slot> Slots;
  /// Whether the options ask for an error log.
  LogRequest ErrorLog = LogRequest::Unknown;
  /// The contents of the image, or the name of its file.
  const Term *Image = nullptr;
  ImageKind Input = ImageKind::Unknown;
};

/// A call of an entry point, as reached through one chain of callers.
struct Step {
  const EntryPoint *Entry = nullptr;
  const clang::Expr *Call = nullptr;
  const Context *Where = nullptr;
  /// The entry point's own arguments, without those of a wrapper.
  llvm::SmallVector<const clang::Expr *, 8> Arguments;
  /// The call, or that of the wrapper which only passes the options on.
  clang::SourceLocation Loc;
  std::vector<Arrival> Arrivals;
  /// The step that created the link to which this one belongs.
  const Step *Link = nullptr;

  /// Whether the callers and the failure paths were followed as far as they
  /// are visible. If not, only what single arrivals show can be relied on.
  bool IsConclusive = false;
  /// Whether a failure path reads the log, or leaves it where others can.
  bool MayReadLog = false;
  /// Where a failure path ends with the log unread.
  clang::SourceLocation UnreadAt;
  /// Whether a failure leads to a further attempt that may have a log.
  bool IsRetriedWithLog = false;
};

class JitModel {
public:
  explicit JitModel(const Pass &P);

  const std::deque<Step> &steps() const { return Steps; }

private:
  Universe World;
  std::deque<Step> Steps;
};

} // namespace cudalint::jit
