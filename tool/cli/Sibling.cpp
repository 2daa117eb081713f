#include "tool/cli/Sibling.h"

#include "support/Process.h"

#include "llvm/Support/Errno.h"

#include <unistd.h>

using namespace llvm;

namespace cudalint {

Error becomeSibling(const std::string &Name, ArrayRef<std::string> Arguments) {
  std::string Program = ownExecutable().parent_path() / Name;
  std::vector<std::string> Words = Arguments.vec();
  std::vector<char *> Pointers{Program.data()};
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  execv(Program.c_str(), Pointers.data());
  return createStringError("cannot run '" + Program + "': " + sys::StrError());
}

} // namespace cudalint
