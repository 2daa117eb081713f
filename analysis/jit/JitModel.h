// What the JIT checks ask about: at this call, these keys with these values,
// from these expressions; and what becomes of the log when the call fails.
//
//   Survey  ->  Engine  ->  CallRecorder  ->  trackers  ->  facts of JitCalls
//   (where      (runs       (recognises       (Options, Images, Termination,
//    to look)    the code)   entry points)     Lifetimes, Logs, ArchFlags,
//                                              Programs, Inputs)
//
// Any value may be unknown. A check reports only on what is known. Where a
// limit of the engine keeps an input of a call unknown, the file is partial.
#pragma once

#include "analysis/jit/ArchFlags.h"
#include "analysis/jit/Images.h"
#include "analysis/jit/Lifetimes.h"
#include "analysis/jit/Logs.h"
#include "analysis/jit/Options.h"
#include "analysis/jit/Termination.h"

namespace cudalint::jit {

/// The calls that load, link or compile, once for each chain of callers.
const std::deque<JitCall> &jitCalls(Pass &P);

/// Whether only static initialisers, std::call_once and its kin lead to a call.
bool runsOnce(Pass &P, const JitCall &Call);

} // namespace cudalint::jit
