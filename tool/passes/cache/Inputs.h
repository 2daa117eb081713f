// Everything that a parse asked of the files. The paths that it did not find
// count too: a new file there would shadow the header that it found later.
#pragma once

#include "tool/project/Store.h"
#include "tool/source/FileSystem.h"

#include "llvm/ADT/StringMap.h"

#include <set>

namespace cudalint {

struct Input {
  enum Kind : char { Absent, Folder, Present, Read };
  Kind What = Absent;
  /// Of a file that was read: a hash of its size, times and inode, which saves
  /// reading it again, and a hash of its bytes. A buffer has no stamp.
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

/// \p Files, with each lookup noted in \p Log. Those of more than \p
/// MaxBytes cannot be read.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
recordingFileSystem(const FileSystem &Files, Inputs &Log, uint64_t MaxBytes);

/// Tells whether inputs are as they were. It looks at each path once.
class InputChecker {
public:
  InputChecker(const Store &Entries, const FileSystem &Files)
      : Entries(Entries), Files(Files) {}

  /// Makes it look at every path again.
  void invalidate() {
    Now.clear();
    SharedVerdicts.clear();
  }

  bool unchanged(const Inputs &Recorded);
  bool unchanged(const std::string &SharedKey);

  /// Stores \p Recorded, and gives its key.
  std::string share(const Inputs &Recorded);

private:
  bool unchanged(const std::string &Path, const Input &Before);

  const Store &Entries;
  const FileSystem &Files;
  llvm::StringMap<Input> Now;
  llvm::StringMap<bool> SharedVerdicts;
};

} // namespace cudalint
