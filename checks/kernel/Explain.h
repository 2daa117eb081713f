// The words and notes that the kernel checks share.
#pragma once

#include "analysis/kernel/Studies.h"
#include "checks/Check.h"

namespace cudalint::kernel {

/// Reports at the user's line for \p At, with notes on the calls that lead
/// there.
Finding &reportAt(const Study &Done, Reporter &Out, Spot At,
                  llvm::StringRef Subject, const llvm::Twine &Message);

void noteAt(const Study &Done, Finding &Fault, Spot At,
            const llvm::Twine &Message);

/// Attaches the launch of \p Values, as a note and as a witness.
void showLaunch(const Study &Done, Finding &Fault, const Sample &Values,
                Witness::Hazard Kind);

/// "thread 5", or "thread (5, 1)" in a block of two dimensions.
std::string threadName(const Study &Done, const Sample &Values, int Lane);
/// "thread 5 of block 2", for the thread of \p Values.
std::string threadInGrid(const Study &Done, const Sample &Values);

/// "'tile[1][2]'", for the element at \p Offset bytes.
std::string elementName(const Program &Code, const clang::ValueDecl &Variable,
                        int64_t Offset);

/// The variable that an access or a sum starts from, or else "memory".
std::string baseName(const Program &Code, const clang::Stmt *Node);

} // namespace cudalint::kernel
