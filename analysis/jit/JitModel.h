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

#include "analysis/Pass.h"
#include "analysis/jit/EntryPoints.h"
#include "analysis/jit/Options.h"
#include "analysis/jit/Spelling.h"
#include "analysis/jit/Value.h"

namespace cudalint::jit {

struct Step;

/// A key and the value at the same index.
struct Slot {
  Value Key;
  Value Item;
  /// Null if the key is unknown.
  const OptionInfo *Option = nullptr;
  /// The size of the buffer behind Item, where nothing unseen can have changed
  /// it.
  std::optional<int64_t> Bytes;
  /// The same where it is no constant, for a plain buffer of bytes.
  const Term *Length = nullptr;
  /// Where Item was read from.
  const Place *Home = nullptr;
};

enum class LogRequest { Unknown, Absent, Present };

/// Whether an image is followed by a NUL.
enum class Ending {
  Unknown,
  Unterminated,
  Mended, ///< It had none, and has been changed since.
};

/// The arguments of a step on one path.
struct Arrival {
  Value Count, Keys, Values;
  /// The first Count slots. If Count is unknown, those with known keys.
  std::vector<Slot> Slots;
  /// The last slots, where they follow an unknown number of others.
  std::vector<Slot> Appended;
  /// How many keys and values there surely is room for, and no more.
  std::optional<int64_t> KeysRoom, ValuesRoom;
  /// Whether keys and values are containers of which one has grown without the
  /// other.
  bool IsMisaligned = false;
  /// What follows the last slot in the arrays.
  Slot Next;
  /// Whether a loop of unknown length has filled some of the arrays.
  bool IsFilledInLoop = false;
  /// Whether the path has tested a static variable, as code does that runs
  /// once.
  bool MayRunOnce = false;
  /// Whether the options ask for an error log.
  LogRequest ErrorLog = LogRequest::Unknown;
  /// The contents of the image, or the name of its file.
  const Term *Image = nullptr;
  ImageKind Input = ImageKind::Unknown;
  Ending End = Ending::Unknown;
  /// What gave the image its last byte.
  clang::SourceLocation EndsAt;
  /// What the architecture flag of NVRTC or nvJitLink may name: "sm_80".
  std::vector<Spelling> Archs;
  /// Whether a branch has put a ceiling on the device's capability.
  bool IsCapabilityBounded = false;
};

/// Memory of the options that is gone when the driver uses it.
struct Expiry {
  /// The option whose buffer it is. Null for the values array.
  const OptionInfo *Option = nullptr;
  clang::SourceLocation DiesAt;
  /// The step that writes to it afterwards, unless the link just lives on.
  const Step *User = nullptr;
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
  /// Whether the function that makes the call fetches the log on some path.
  bool FetchesOwnLog = false;
  /// Where a failure path ends with the log unread.
  clang::SourceLocation UnreadAt;
  /// Whether a failure leads to a further attempt that may have a log.
  bool IsRetriedWithLog = false;

  /// Whether the root ran right after a constructor or another function that
  /// prepares for it. In the program, others may run in between.
  bool FollowsSetup = false;
  /// Whether code that the parser lost names the option arrays or the count.
  bool MayHaveLostOptions = false;
  /// Likewise for the image.
  bool MayHaveLostImage = false;
  /// The slots that some path sets again after the driver has written to them.
  llvm::SmallVector<const Place *, 0> Restored;
  std::optional<Expiry> Expired;
  /// Whether a failure leads to an attempt with another architecture, or none.
  bool IsRetriedWithOtherArch = false;
  /// Whether the capability met a limit that the model cannot follow.
  bool MayLimitCapability = false;
  bool TestsNvrtcVersion = false;
  bool AsksForSupportedArchs = false;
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
