// What the JIT checks ask about: at this call, these keys with these values,
// from these expressions; and what becomes of the log when the call fails.
//
//   Survey  ->  Engine  ->  CallRecorder  ->  trackers  ->  facts of JitCalls
//   (where      (runs       (recognises       (Options, Images, Termination,
//    to look)    the code)   entry points)     Lifetimes, Logs, ArchFlags)
//
// Any value may be unknown. A check reports only on what is known.
#pragma once

#include "analysis/jit/JitCall.h"

namespace cudalint::jit {

class JitModel {
public:
  explicit JitModel(Pass &P);

  const std::deque<JitCall> &calls() const { return Calls; }

private:
  /// Owns the places and terms that the calls refer to.
  std::optional<Program> Code;
  std::deque<JitCall> Calls;
};

} // namespace cudalint::jit
