// NVIDIA's libraries are opened at run time, so that the program builds and
// starts on a machine without them.
#pragma once

#include "support/Refusal.h"

#include <dlfcn.h>
#include <string>

namespace cudalint::runtime {

/// Never closed: the driver and NVRTC do not survive being unloaded.
class SharedLibrary {
public:
  /// \p Advice precedes the loader's complaint in the refusal.
  SharedLibrary(const std::string &Path, const std::string &Advice)
      : Handle(dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL)), Path(Path) {
    if (!Handle)
      throw Refusal(Advice + " (" + dlerror() + ")");
  }

  /// The symbol's address. If it is missing: null, or a refusal if required.
  void *find(const char *Symbol, bool IsRequired) const {
    void *Address = dlsym(Handle, Symbol);
    if (!Address && IsRequired)
      throw Refusal(Path + " is too old: it lacks " + Symbol);
    return Address;
  }

private:
  void *Handle;
  std::string Path;
};

// Declare a member that points to a function of the earlier member `Library`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUDALINT_REQUIRED(Name, Symbol, ...)                                   \
  int (*Name)(__VA_ARGS__) =                                                   \
      reinterpret_cast<decltype(Name)>(Library.find(#Symbol, true));
#define CUDALINT_OPTIONAL(Name, Symbol, ...)                                   \
  int (*Name)(__VA_ARGS__) =                                                   \
      reinterpret_cast<decltype(Name)>(Library.find(#Symbol, false));
// NOLINTEND(bugprone-macro-parentheses)

} // namespace cudalint::runtime
