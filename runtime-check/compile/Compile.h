// Turns sources into the PTX or the program that a plan holds. No GPU is
// needed.
#pragma once

#include "runtime-check/compile/Flags.h"
#include "runtime-check/plan/Plan.h"
#include "runtime-check/support/Child.h"
#include "toolkit/Toolkit.h"

namespace cudalint::runtime {

constexpr size_t MaxSourceBytes = size_t(256) << 20;
constexpr std::chrono::minutes CompileTimeLimit{30};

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

/// Builds for each of the job's targets, as far as machine code.
Compiled compileKernels(const Toolkit &Kit, const CompileJob &Job);

/// Takes a .ptx file as it is. The toolkit's ptxas checks it, if there is one;
/// if that has no target for it, \p Notes says so.
Compiled adoptPtx(const std::filesystem::path &File,
                  const std::optional<Toolkit> &Kit,
                  std::vector<std::string> &Notes);

/// Builds and links a host program, with the driver and the JIT libraries.
Compiled compileProgram(const Toolkit &Kit, const CompileJob &Job);

/// Runs nvcc or ptxas, and returns \p Output's bytes. Refuses where the tool,
/// and not the code, is at fault.
Build runCompiler(std::vector<std::string> Arguments,
                  const std::filesystem::path &Output);

extern const ChildJob NvrtcJob;

} // namespace cudalint::runtime
