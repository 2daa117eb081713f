#include "analysis/device/Support.h"
#include "checks/Comparison.h"
#include "checks/device/DeviceChecks.h"

namespace cudalint {

void checkEmptyKernel(Comparison &File) {
  // For each kernel that is launched, a launch on whatever GPU is there, if
  // any.
  std::map<KernelId, const LaunchFacts *> Unchecked;
  // An instantiation that the host does not launch beside those that it does
  // never runs.
  std::set<std::string> Launched;
  if (const PassFacts *Host = File.host())
    for (const LaunchFacts &Launch : Host->Launches) {
      Launched.insert(Launch.Kernel.Name);
      if (auto &First = Unchecked[Launch.Kernel];
          !First && !Launch.ChecksGpuFirst)
        First = &Launch;
    }

  for (const KernelSupport &Kernel : kernelSupport(File.Passes)) {
    ArchSet Empty = Kernel.targets(Support::Empty);
    ArchSet Working = Kernel.targets(Support::Works);
    auto Launch = Unchecked.find(Kernel.Id);
    bool Guarded = Launch != Unchecked.end()
                       ? !Launch->second
                       : Launched.contains(Kernel.Id.Name);
    if (Empty.empty() || Working.empty() || Guarded)
      continue;
    Finding &Fault = File.report({.Where = Kernel.Where},
                                 "kernel '" + Kernel.Id.Name +
                                     "' does its work on some architectures "
                                     "only, and does not trap on the others",
                                 "it silently does nothing on", Empty);
    Fault.Notes.push_back(
        {Launch == Unchecked.end() ? Kernel.Where : Launch->second->Draft.Where,
         "test the GPU's compute capability before the launch, or call "
         "__trap() in the empty branch"});
  }
}

} // namespace cudalint
