// A folder of entries, each a file that ends in its own checksum. An entry that
// is cut short or damaged reads as absent, so no writer needs a lock or a
// temporary file, and a failed write costs only time.
#pragma once

#include "support/Encoding.h"
#include "support/Files.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

namespace cudalint {

struct StoreSettings {
  /// Empty for the user's cache folder.
  std::string Folder;
  uint64_t MaxBytes = uint64_t(4) << 30;
  /// If false, or if the folder cannot be written, entries last for one run.
  bool Persistent = true;
};

class Store {
public:
  /// Entries belong to the build of \p OwnFile, the program or the plugin.
  Store(const StoreSettings &Settings, llvm::StringRef OwnFile);

  template <class... T>
  std::string key(llvm::StringRef Kind, const T &...Parts) const {
    return digest(encode(Build, Kind, Parts...));
  }

  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> Owner;
    llvm::StringRef Bytes;
  };
  std::optional<Entry> read(llvm::StringRef Key) const;
  void write(llvm::StringRef Key, llvm::ArrayRef<llvm::StringRef> Pieces) const;

  template <class T> std::optional<T> get(llvm::StringRef Key) const {
    std::optional<Entry> Found = read(Key);
    return Found ? decode<T>(Found->Bytes) : std::nullopt;
  }
  template <class T> void put(llvm::StringRef Key, const T &Value) const {
    write(Key, {encode(Value)});
  }

  /// Runs \p Make once no other process is making the same entry, or has been
  /// at it for too long.
  void takeTurn(llvm::StringRef Key, llvm::function_ref<void()> Make) const;

  /// A folder that has \p Files, each at its absolute path below it, for the
  /// texts that other programs must be able to read. Throws no error.
  std::string unpack(const std::map<std::string, std::string> &Files) const;

  /// Drops the entries that were used longest ago, down to the size limit.
  void prune() const;

private:
  static std::string digest(llvm::StringRef Bytes);
  std::string pathOf(llvm::StringRef Key) const;

  std::string Build;
  /// Empty if there is nowhere to write.
  std::string Folder;
  uint64_t MaxBytes;
  std::optional<TemporaryFolder> Temporary;
};

} // namespace cudalint
