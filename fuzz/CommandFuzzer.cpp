// nvcc's command lines, and the lists of architectures inside them.
#include "fuzz/Fuzz.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  llvm::consumeError(parseCommand(splitCommandLine(Input), "/nowhere",
                                  Toolkit{.Release = {13, 0}})
                         .takeError());
  llvm::consumeError(
      parseArchList(Input, Toolkit{.Release = {13, 0}}).takeError());
  for (const Arch &Target : archsMentionedIn(Input))
    require(Arch::parse(Target.name()) == Target, "a name reads back");
}

} // namespace cudalint::runtime
