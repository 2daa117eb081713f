// What to write in place of something that a release has removed or changed.
// Headers do not say that, so this table is not generated: it follows NVIDIA's
// notes on deprecation. A test holds each entry to the ApiTable.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct Replacement {
  enum Kind {
    /// New is another name for the same thing.
    Rename,
    /// New is an attribute for cudaDeviceGetAttribute.
    Attribute,
    /// The call takes New, which may be null, before argument number Index.
    NullArgument,
    /// Argument number Index, a device, becomes a cudaMemLocation, and New
    /// follows it.
    Location,
    /// New is advice, and no fix is known.
    Advice,
  };

  /// As the ApiTable has it.
  llvm::StringRef Key;
  Kind How;
  llvm::StringRef New;
  /// The header that declares a new name, if it is another.
  llvm::StringRef Header;
  unsigned Index = 0;

  /// "use 'cudaDeviceSynchronize'".
  std::string advice() const;
};

llvm::ArrayRef<Replacement> allReplacements();

/// Null if none is known.
const Replacement *findReplacement(llvm::StringRef Key);

} // namespace cudalint
