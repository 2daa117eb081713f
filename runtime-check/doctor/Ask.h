// Asks the driver and each compiler what they are and what they take. Every
// question goes to another process, since a broken tool can crash or hang. The
// table of releases answers only what a tool will not.
#pragma once

#include "runtime-check/doctor/Image.h"
#include "runtime-check/doctor/Machine.h"

namespace cudalint::runtime {

/// This machine's driver and GPUs.
Machine askDriver(std::chrono::seconds Limit);

/// What comes of loading \p Image on one GPU of each architecture.
std::map<Arch, LoadTrial> tryOnEachGpu(const Machine &Here,
                                       const std::string &Image,
                                       std::chrono::seconds Limit);

/// The source of the kernel that each NVRTC is tried with.
constexpr const char *TestKernel =
    "extern \"C\" __global__ void answer(int *out) { *out = 42; }";

/// Loads and launches what each NVRTC made of it, and fills in its `Trials`.
void runTestKernels(Machine &Here, std::chrono::seconds Limit);

/// Fills in \p Here's compilers. One that crashes, or takes longer than \p
/// Limit over a question, gets a `Fault`.
void askCompilers(Machine &Here, std::chrono::seconds Limit);

/// What a ptxas that knows the version and the target of a PTX file says
/// against it: "" for nothing. Empty if \p File is not PTX, or there is no such
/// ptxas.
std::optional<std::string> assemble(const Machine &Here, const Image &File,
                                    std::chrono::seconds Limit);

} // namespace cudalint::runtime
