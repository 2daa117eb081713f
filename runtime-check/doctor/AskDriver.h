// Questions to the driver. Each goes through a child process, since a broken
// driver can crash or hang.
#pragma once

#include "runtime-check/doctor/Machine.h"
#include "runtime-check/support/Child.h"

namespace cudalint::runtime {

/// This machine's driver and GPUs.
Machine askDriver(std::chrono::seconds Limit);

/// Loads \p Image on one GPU of each architecture.
std::map<Arch, LoadTrial> tryOnEachGpu(const Machine &Here,
                                       const std::string &Image,
                                       std::chrono::seconds Limit);

/// The source of the kernel that each NVRTC is tried with.
extern const char *const TestKernel;

/// Loads and launches what each NVRTC made of it, and fills in its `Trials`.
void runTestKernels(Machine &Here, std::chrono::seconds Limit);

extern const ChildJob AskDriverJob, TrialJob;

} // namespace cudalint::runtime
