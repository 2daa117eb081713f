// PTX in source code: asm statements, and the headers of embedded modules.
#include "analysis/device/InlinePtx.h"
#include "fuzz/Fuzz.h"
#include "toolkit/PtxHeader.h"

#include <algorithm>

namespace cudalint::runtime {

void fuzz(const std::string &Input) {
  std::string Ptx = standalonePtx(Input, {{'r'}, {'l'}, {'n', "16"}});
  require(Ptx.find('\n') == std::string::npos, "a probe is one line");
  require(std::ranges::count(Ptx, '{') == std::ranges::count(Ptx, '}'),
          "braces match");
  PtxHeader Header = parsePtxHeader(Input);
  require(Header.IsaOffset <= Input.size() &&
              Header.TargetOffset <= Input.size(),
          "directives lie in the text");
}

} // namespace cudalint::runtime
