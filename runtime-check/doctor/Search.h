// Finds every nvcc, ptxas and NVRTC that a program could pick up. Programs look
// in different places, so each kind of look-up has its own winner.
#pragma once

#include "runtime-check/doctor/Machine.h"

namespace cudalint::runtime {

/// The variables that are set to name a toolkit, with their values.
std::map<std::string, std::string> toolkitVariables();

/// The compilers, each once however many links lead to it. None is run.
/// Refuses a \p CudaPath that is given and holds no compiler.
std::vector<Compiler> findCompilers(const std::filesystem::path &CudaPath);

/// Unmarks the one of Triton's assemblers that no GPU of \p Here needs: it uses
/// a `ptxas-blackwell` from sm_100 on, and its plain ptxas before.
void chooseTritonsPtxas(Machine &Here);

} // namespace cudalint::runtime
