// The library headers of a Plan as a precompiled header, with what the watchers
// of a pass would have seen in them.
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/preamble/Plan.h"

namespace cudalint {

CUDALINT_FIELDS(ArchRegion, File, Begin, End, Differs, InUserCode, Opaque,
                Functions, Others)

struct PreambleNotes {
  /// False if the headers cannot be parsed without the user's code.
  bool Usable = false;
  /// Of its Inputs, in the store.
  std::string InputsKey;
  LibraryTrace Trace;
  /// As in ArchLog.
  std::vector<ArchRegion> Regions;
  std::vector<std::pair<std::string, TargetMask>> Macros;
  /// Raw locations, as they were while it was built.
  std::vector<clang::SourceLocation::UIntTy> Errors;
  std::vector<std::string> MissingHeaders;
};
CUDALINT_FIELDS(PreambleNotes, Usable, InputsKey, Trace, Regions, Macros,
                Errors, MissingHeaders)

struct Preamble {
  PreambleNotes Notes;
  llvm::StringRef Tree;
  /// Keeps Tree alive.
  std::unique_ptr<llvm::MemoryBuffer> Owner;
};

/// Preprocesses the file, to see which plan fits it.
Plan proposePlan(const ParseRequest &Request);

/// For Request.Libraries. It leaves InputsKey to the caller.
Preamble buildPreamble(const ParseRequest &Request, const Plan &Steps);

} // namespace cudalint
