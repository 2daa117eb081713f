// Parses one file for every target:
//
//   while some target is not covered:
//     parse for the newest such target     (Parser, in nvcc's Dialect)
//     find the targets it stands for       (ArchTracker, Coverage)
//     run the checks on the tree, and keep the facts that others compare
//
// The host is a target like the others. Where only the user's code sets a
// target apart, its pass borrows the libraries of an earlier one, and so its
// preamble.
#pragma once

#include "tool/passes/Availability.h"
#include "tool/passes/LintUnit.h"
#include "tool/passes/preamble/PreambleParser.h"

namespace cudalint {

class PassLoop {
public:
  /// Findings, reasons and the trace go to \p Result.
  PassLoop(const LintContext &Run, const Unit &File, const ArchSet &Archs,
           Inputs &Read, UnitResult &Result);

  llvm::Error run();

  std::vector<PassRecord> Passes;
  const TargetSpace Space;

private:
  /// A pass whose libraries later ones may borrow.
  struct Lender {
    PassTarget Libraries;
    /// The targets for which the user's code would notice.
    TargetMask Unlike = 0;
    std::set<std::pair<std::string, unsigned>> LostLines;
  };

  bool fitsBorrowed(Pass &P, const Parse &Parsed, PassTarget Target,
                    const Lender &From) const;
  void accept(Pass &P, const Parse &Parsed, PassTarget Target,
              TargetMask &Pending, bool WithChecks);

  llvm::Error parseFor(PassTarget Target, PassTarget Libraries,
                       llvm::function_ref<void(Pass &, Parse &)> Inspect);
  llvm::Error coverAll(TargetMask Targets, bool WithChecks);
  TargetMask cover(Pass &P, const ArchLog &Log, PassTarget Target,
                   TargetMask Pending);
  PassRecord record(Pass &P, const Parse &Parsed, PassTarget Target) const;
  void runChecks(Pass &P, PassRecord &Record);
  void noteFiles(const Pass &P, const Parse &Parsed);
  bool needsWitness() const;
  std::optional<PassRecord> probe(Arch Target, PassTarget Libraries);

  const Platform &Machine;
  const Unit &File;
  const LintOptions &Options;
  const ArchSet &Archs;
  Inputs &Read;
  UnitResult &Result;
  PreambleParser Preambles;
  std::vector<Lender> Lenders;
  CheckSettings Settings;
  std::shared_ptr<clang::CompilerInvocation> Invocation;
};

} // namespace cudalint
