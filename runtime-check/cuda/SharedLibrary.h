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
  /// \p Advice follows the loader's complaint in the refusal.
  SharedLibrary(const std::string &Path, const std::string &Advice)
      : Handle(dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL)), Path(Path) {
    if (!Handle)
      throw Refusal(Advice + " (" + dlerror() + ")");
  }

  template <class Function>
  void tryBind(Function *&Pointer, const char *Name) const {
    Pointer = reinterpret_cast<Function *>(dlsym(Handle, Name));
  }

  template <class Function>
  void bind(Function *&Pointer, const char *Name) const {
    tryBind(Pointer, Name);
    if (!Pointer)
      throw Refusal(Path + " is too old: it lacks " + Name);
  }

private:
  void *Handle;
  std::string Path;
};

} // namespace cudalint::runtime
