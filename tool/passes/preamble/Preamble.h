// The library headers of a PreamblePlan as a precompiled header, with what the
// watchers of a pass would have seen in them. It is a chain of layers: the
// first holds what nvcc includes by itself, and each other one some steps of
// the plan.
#pragma once

#include "tool/passes/Parser.h"
#include "tool/passes/preamble/PreamblePlan.h"

namespace cudalint {

CUDALINT_FIELDS(ArchRegion, File, Begin, End, Differs, InUserCode, Opaque,
                Functions, Others, Elsewhere, IsNumber, IsNested, Guarded,
                Start)

/// Trace, Regions, Macros and MissingHeaders take in the layers below.
struct PreambleNotes {
  /// False if the headers cannot be parsed without the user's code.
  bool Usable = false;
  /// Of its Inputs, in the store.
  std::string InputsKey;
  /// A layer fits only the very bytes that it was built on.
  uint64_t TreeHash = 0;
  LibraryTrace Trace;
  /// As in ArchLog.
  std::vector<ArchRegion> Regions;
  std::vector<std::pair<std::string, TargetMask>> Macros;
  /// Raw locations, as they were while it was built.
  std::vector<clang::SourceLocation::UIntTy> Errors;
  std::vector<std::string> MissingHeaders;
};
CUDALINT_FIELDS(PreambleNotes, Usable, InputsKey, TreeHash, Trace, Regions,
                Macros, Errors, MissingHeaders)

struct Preamble {
  PreambleNotes Notes;
  llvm::StringRef Tree;
  /// Keeps Tree alive.
  std::unique_ptr<llvm::MemoryBuffer> Owner;
  std::shared_ptr<const Preamble> Below;

  /// From the lowest up to this one.
  std::vector<const Preamble *> layers() const;
};

/// Preprocesses the file on the lowest layer, to see which plan fits it.
PreamblePlan proposePlan(const ParseRequest &Request);

/// The layer above Request.Base that takes the steps from \p First on. The
/// user's folders are not searched, so that all files can share it. InputsKey
/// and Below are left to the caller.
Preamble buildLayer(const ParseRequest &Request,
                    llvm::ArrayRef<PreambleStep> Steps, size_t First);

/// Whether one of the user's folders holds a header that \p Built would have
/// read.
bool isShadowed(const Preamble &Built, const ParseRequest &Request);

} // namespace cudalint
