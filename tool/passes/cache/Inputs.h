// Everything that a parse asked of the disk. The paths that it did not find
// count too: a new file there would shadow the header that it found later.
#pragma once

#include "tool/passes/cache/Store.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>

namespace llvm::vfs {
class FileSystem;
}

namespace cudalint {

struct Input {
  enum Kind : char { Absent, Folder, Present, Read };
  Kind What = Absent;
  /// Of a file that was read: a hash of its size, times and inode, which saves
  /// reading it again, and a hash of its bytes.
  uint64_t Stamp = 0, Contents = 0;
};
CUDALINT_FIELDS(Input, What, Stamp, Contents)

struct Inputs {
  std::map<std::string, Input> Paths;
  /// The keys of further Inputs in the store, which many entries share.
  std::set<std::string> Shared;
  /// False if a file could not be read, or changed between two readings.
  bool Reliable = true;
};
CUDALINT_FIELDS(Inputs, Paths, Shared, Reliable)

/// The real files, with each lookup noted in \p Log. Those of more than \p
/// MaxBytes cannot be read.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
recordingFileSystem(Inputs &Log, uint64_t MaxBytes);

/// Tells whether inputs are as they were. It looks at each path once.
class InputChecker {
public:
  explicit InputChecker(const Store &Entries) : Entries(Entries) {}

  bool unchanged(const Inputs &Recorded);
  bool unchanged(const std::string &SharedKey);

  /// Stores \p Recorded, and gives its key.
  std::string share(const Inputs &Recorded);

private:
  bool unchanged(const std::string &Path, const Input &Before);

  const Store &Entries;
  llvm::StringMap<Input> Now;
  llvm::StringMap<bool> SharedVerdicts;
};

} // namespace cudalint
