// Turns sources into the PTX or the program that a plan holds. No GPU is
// needed.
#pragma once

#include "runtime-check/compile/Flags.h"
#include "runtime-check/plan/Plan.h"
#include "support/Files.h"
#include "toolkit/Toolkit.h"

namespace cudalint::runtime {

constexpr size_t MaxSourceBytes = 256 * MiB;

/// Where in its scratch folder earlierVersion puts a revision.
constexpr const char *CheckoutFolder = "before";

struct CompileJob {
  /// Several only for a program.
  std::vector<std::filesystem::path> Sources;
  Flags Options;
  /// Template kernels to instantiate: "scale<float>".
  std::vector<std::string> Instances;
  /// Empty to use nvcc.
  std::filesystem::path NvrtcLibrary;
  unsigned Parallel = 1;
};

/// The PTX for each of the job's targets, checked as far as machine code.
Compiled compileKernels(const Toolkit &Kit, const CompileJob &Job);

/// A .ptx file as it is. The toolkit's ptxas checks it, if there is one;
/// if that has no target for it, \p Notes says so.
Compiled adoptPtx(const std::filesystem::path &File,
                  const std::optional<Toolkit> &Kit,
                  std::vector<std::string> &Notes);

/// A host program, linked with the driver and the JIT libraries.
Compiled compileProgram(const Toolkit &Kit, const CompileJob &Job);

/// The bytes that nvcc or ptxas writes to \p Output. Refuses where the tool,
/// and not the code, is at fault.
Build runCompiler(std::vector<std::string> Arguments,
                  const std::filesystem::path &Output);

/// \p Job for the sources that --against names. That is a file, which takes the
/// place of the job's first source, or else a git revision. A fix may lie in a
/// header, so a revision's whole tree is checked out, into \p Scratch. What it
/// lacks comes from the working tree.
CompileJob earlierVersion(CompileJob Job, const std::string &Against,
                          const TemporaryFolder &Scratch);

} // namespace cudalint::runtime
