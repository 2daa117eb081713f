// The fixes. Each adds one to a finding, unless it cannot show that the new
// text is right in every build of the file.
#pragma once

#include "analysis/Pass.h"
#include "checks/Finding.h"

namespace cudalint {

struct Use;

namespace jit {
struct Slot;
struct JitCall;
} // namespace jit

/// Turns a throw, or a call that never returns, into a message and a trap.
void offerTrap(Pass &P, Finding &Fault, const clang::FunctionDecl &In,
               const Use &Failure);

/// Passes the number that \p Supplier points to.
void offerNumber(Pass &P, Finding &Fault, const clang::Expr &Supplier,
                 const jit::Slot &Pair, const jit::JitCall &Call);

/// Asks for an error log, and prints it when the call fails.
void offerNewLog(Pass &P, Finding &Fault, const jit::JitCall &Call);

/// Prints the log that the call already has.
void offerToPrintLog(Pass &P, Finding &Fault, const jit::JitCall &Call);

namespace kernel {
struct Operation;
}

/// Moves work in \p In from the default stream to \p Given, or else to
/// PyTorch's current one.
void offerStream(Pass &P, Finding &Fault, const kernel::Operation &Made,
                 const clang::FunctionDecl &In,
                 const clang::ParmVarDecl *Given);

struct ApiUse;
struct Replacement;

/// Writes \p With for \p Use, under a test of the version unless every
/// supported release has it.
void offerReplacement(Pass &P, Finding &Fault, const ApiUse &Use,
                      const Replacement &With);

} // namespace cudalint
