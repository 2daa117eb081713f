#include "analysis/Pass.h"
#include "analysis/device/Support.h"
#include "analysis/host/Launches.h"
#include "checks/Check.h"

namespace cudalint {

static void compare(const Comparison &File, Reporter &Out) {
  // For each kernel that is launched, a launch on whatever GPU is there, if
  // any.
  std::map<KernelId, const LaunchFacts *> Unchecked;
  std::map<KernelId, UntestedWays> Ways;
  // An instantiation that the host does not launch beside those that it does
  // never runs.
  std::set<std::string> Launched;
  if (const PassSummary *Host = File.host())
    for (const LaunchFacts &Launch : Host->facts<Launches>()) {
      Launched.insert(Launch.Kernel.Name);
      Ways[Launch.Kernel].add(Launch.Untested);
      if (auto &First = Unchecked[Launch.Kernel];
          !First && !Launch.Untested.empty())
        First = &Launch;
    }

  for (const KernelSupport &Kernel : kernelSupport(File)) {
    ArchSet Empty = Kernel.targets(Support::Empty);
    ArchSet Working = Kernel.targets(Support::Works);
    auto Launch = Unchecked.find(Kernel.Id);
    bool KeptAway = Launch != Unchecked.end()
                        ? !Launch->second
                        : Launched.contains(Kernel.Id.Name);
    if (Empty.empty() || Working.empty() || KeptAway)
      continue;
    Finding &Fault =
        Out.report(
               Kernel.At, Kernel.Id.Name,
               "kernel '" + Kernel.Id.Name +
                   "' does its work on some architectures only, and does not "
                   "trap on the others")
            .on(Empty, {"it silently does nothing on"});
    Fault.UnlessCallersTest = Ways[Kernel.Id].leftToOthers();
    Fault.Notes.push_back(
        {(Launch == Unchecked.end() ? Kernel.At : Launch->second->At).Where,
         "test the GPU's compute capability before the launch, or call "
         "__trap() in the empty branch",
         NoteKind::Advice});
  }
}

extern const Check EmptyKernelCheck{.Name = "cuda-device-empty-kernel",
                                    .Level = Severity::Warning,
                                    .NarrowsToStated = true,
                                    .KeepFacts = keepFacts<Kernels, Launches>,
                                    .Compare = compare,
                                    .NeedsSeveralPasses = true};

} // namespace cudalint
