// Follows the log of a failed call to the end of the path. Any doubt counts as
// a read: the log is lost only if no path could have shown it.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

/// A fact of an invocation: whether it asks for an error log.
enum class LogRequest { Unknown, Absent, Present };

/// A fact of a JitCall: what becomes of its log when it fails.
struct LogUse {
  /// Whether a failure path reads the log, or leaves it where others can.
  bool MayBeRead = false;
  /// Whether that place outlives the root function.
  bool IsLeftToCaller = false;
  /// Whether the function that makes the call fetches the log on some path.
  bool IsFetchedByCaller = false;
  /// Whether a failure leads to a further attempt that may have a log.
  bool IsRetried = false;
  /// Where a failure path ends with the log unread.
  clang::SourceLocation UnreadAt;
};

std::unique_ptr<JitTracker> trackLogs();

} // namespace cudalint::jit
