#include "runtime-check/doctor/Rules.h"

#include "support/Text.h"
#include "toolkit/Releases.h"

namespace cudalint::runtime {
namespace {

using Problems = std::vector<Problem>;

std::string orNewer(std::optional<Version> Release) {
  return Release ? "CUDA " + Release->str() + " or newer"
                 : "a CUDA release after " + newestKnownRelease().str();
}

std::string unsupportedVersion(Version Isa, Version Newest) {
  return "Unsupported .version " + Isa.str() + "; current version is '" +
         Newest.str() + "'";
}

Problem describeDriverFault(const DriverFacts &Driver) {
  Problem Found{true, "driver-unusable", "the driver does not work",
                Driver.Fault,
                "see what nvidia-smi and the kernel's log say; a reboot or a "
                "new installation of the driver may be needed"};
  auto Explain = [&](std::string Cause, const char *Status,
                     const char *Remedy) {
    Found = {true, Found.Id, std::move(Cause), Status, Remedy};
  };
  if (Driver.Status == cu::StubLibrary)
    Explain(
        Driver.Path + " is the toolkit's stub, not the driver",
        "CUDA_ERROR_STUB_LIBRARY",
        "take its folder off the library path; the stub is only for linking");
  else if (Driver.Status == cu::NoDevice)
    Explain("the driver finds no GPU", "CUDA_ERROR_NO_DEVICE",
            "check CUDA_VISIBLE_DEVICES and, in a container, that the GPU is "
            "passed in");
  else if (Driver.Status == cu::DriverMismatch)
    Explain(Driver.Path + " is not of the kernel module's version",
            "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH",
            "reboot if the driver was updated; else take this library off the "
            "library path");
  else if (Driver.Status == cu::NoCompatibility)
    Explain(Driver.Path + " is a forward-compatibility driver, which this GPU "
                          "does not support",
            "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE",
            "take it off the library path, and update the driver");
  else if (Driver.Status == cu::SystemNotReady)
    Explain("a service that the driver needs is not running",
            "CUDA_ERROR_SYSTEM_NOT_READY",
            "start the driver's services: with NVSwitch, nvidia-fabricmanager");
  return Found;
}

Problem describeUnknownGpu(const Compiler &Tool, Arch Target,
                           const std::string &Refused) {
  Problem Found{Tool.isUsed(), "gpu-too-new", Tool.describe(), Refused};
  const ArchSupport *Support = findArchSupport(Target);
  if (Target < *Tool.Archs.begin() ||
      (Support && Support->RemovedIn && Tool.Release >= *Support->RemovedIn)) {
    Found.Id = "gpu-too-old";
    Found.Cause += " no longer supports the GPU, " + Target.name();
    Found.Remedy =
        "use a CUDA release before " +
        (Support && Support->RemovedIn ? *Support->RemovedIn : Tool.Release)
            .str();
    return Found;
  }
  Found.Cause += " is too old for the GPU, " + Target.name();
  Found.Remedy = Support ? "use CUDA " + Support->Since.str() + " or newer"
                         : "use a newer CUDA release";
  auto Older = std::ranges::find_if(
      Tool.Archs.rbegin(), Tool.Archs.rend(),
      [&](Arch Known) { return Known.isPlain() && Known < Target; });
  if (Tool.Is != Compiler::Ptxas && Older != Tool.Archs.rend())
    Found.Remedy += ", or compile PTX for " + Older->virtualName() +
                    ", which the driver can finish for this GPU";
  return Found;
}

/// The problem, if \p Tool's output is too new. Within a major release, machine
/// code runs on an older driver, but PTX does not.
std::optional<Problem> checkAgainstDriver(const Compiler &Tool,
                                          const DriverFacts &Driver) {
  bool SharesMajor = Tool.Release.Major <= Driver.Release.Major;
  std::string Downgrade =
      "use CUDA " + toolkitForDriver(Driver.Release).str() + " or older";
  if (Tool.Is == Compiler::Ptxas) {
    if (SharesMajor)
      return std::nullopt;
    return Problem{Tool.isUsed(), "toolkit-newer-than-driver",
                   Tool.describe() + " makes cubins that a driver for CUDA " +
                       Driver.Release.str() + " does not load",
                   "CUDA_ERROR_INVALID_IMAGE",
                   "update the driver to one for CUDA " +
                       std::to_string(Tool.Release.Major) + ", or " +
                       Downgrade};
  }
  if (Tool.Ptx <= Driver.Ptx)
    return std::nullopt;
  // Drivers have been compatible within a major release since CUDA 11.
  bool CubinsWork = SharesMajor && Driver.Release.Major >= 11;
  bool IsNvcc = Tool.Is == Compiler::Nvcc;
  if (CubinsWork)
    Downgrade += IsNvcc
                     ? ", or build machine code for each GPU"
                     : ", or compile for sm_NN and load nvrtcGetCUBIN's result";
  Problem Found = ptxNewerThanDriver(Tool.describe() + " writes", Tool.Ptx,
                                     Driver, Downgrade);
  Found.IsError = Tool.isUsed() && !(IsNvcc && CubinsWork);
  if (IsNvcc && !CubinsWork)
    Found.Symptom +=
        "\nCUDA driver version is insufficient for CUDA runtime version";
  return Found;
}

void checkCompiler(const Machine &Here, const Compiler &Tool, Problems &Found) {
  if (!Tool.Fault.empty()) {
    Found.push_back(
        {Tool.isUsed(), "tool-broken", Tool.describe() + " does not work",
         Tool.Fault,
         "install it again, or remove it so that another is found"});
    return;
  }
  if (!Tool.CompileError.empty())
    Found.push_back(
        {false, "cannot-compile",
         Tool.describe() + " does not compile a trivial kernel as it stands",
         Tool.CompileError,
         "install a host compiler that this release supports, or name one with "
         "-ccbin or NVCC_CCBIN"});
  for (const auto &[Target, Refused] : Tool.UnknownGpus)
    Found.push_back(describeUnknownGpu(Tool, Target, Refused));

  std::optional<Problem> TooNew = Here.knowsDriver()
                                      ? checkAgainstDriver(Tool, *Here.Driver)
                                      : std::nullopt;
  for (const auto &[Target, Tried] : Tool.Trials) {
    if (Tried.End == LoadTrial::Passed)
      continue;
    if (TooNew && Tried.End == LoadTrial::Rejected)
      TooNew->Symptom = Tried.Error;
    else
      Found.push_back(
          {Tool.isUsed(), "test-kernel-failed",
           "a kernel from " + Tool.describe() + " does not run on " +
               Target.name(),
           Tried.Error,
           "see whether the GPU is free and healthy with nvidia-smi, and "
           "whether the driver's installation is whole"});
  }
  if (TooNew)
    Found.push_back(*TooNew);
}

/// Whether PTX of its version is in use: Triton writes that of its own ptxas.
bool isSourceOfPtx(const Compiler &Tool) {
  return Tool.Fault.empty() &&
         (Tool.Is == Compiler::Ptxas ? Tool.isUsedBy(user::Triton)
                                     : Tool.isUsed());
}

void checkPtxasOnPath(const Machine &Here, Problems &Found) {
  const Compiler *Ptxas = Here.ptxasOnPath();
  for (const Compiler &Tool : Here.Compilers) {
    if (!Ptxas || !isSourceOfPtx(Tool) || Tool.Ptx <= Ptxas->Ptx)
      continue;
    bool IsTritons = Tool.Is == Compiler::Ptxas;
    Found.push_back(ptxNewerThanPtxas(
        (IsTritons ? "Triton, with its " + Tool.describe() + ","
                   : Tool.describe()) +
            " writes",
        Tool.Ptx, *Ptxas, "give that PTX only to the driver"));
    // NVRTC's PTX usually goes to the driver, and nvcc's to its own ptxas.
    Found.back().IsError = IsTritons;
  }
}

/// Python packages and Triton bring their own compilers on purpose.
void checkForMixedToolkits(const Machine &Here, Problems &Found) {
  std::set<Version> Releases;
  std::set<int> NvccReleases; // As nvlink writes them: 124.
  std::vector<std::string> Names;
  for (const Compiler &Tool : Here.Compilers) {
    auto IsBundled = [](const std::string &User) {
      return User == user::Python || User == user::Triton;
    };
    if (!Tool.Fault.empty() || std::ranges::all_of(Tool.UsedBy, IsBundled))
      continue;
    Releases.insert(Tool.Release);
    if (Tool.Is == Compiler::Nvcc)
      NvccReleases.insert(Tool.Release.Major * 10 + Tool.Release.Minor);
    Names.push_back(Tool.kindName() + (" " + Tool.Release.str()) + " for " +
                    Tool.UsedBy.front());
  }
  if (Releases.size() < 2)
    return;
  std::string Symptom;
  if (NvccReleases.size() > 1)
    Symptom = "nvlink fatal : Input file '...' newer than toolkit (" +
              std::to_string(*NvccReleases.rbegin()) + " vs " +
              std::to_string(*NvccReleases.begin()) + ")";
  Found.push_back(
      {false, "mixed-toolkits",
       "the compilers in use are of different releases: " + joinAsProse(Names),
       Symptom, "point PATH, LD_LIBRARY_PATH and CUDA_HOME at one toolkit"});
}

void checkToolkitVariables(const Machine &Here, Problems &Found) {
  std::set<std::string> Places;
  for (const Compiler &Tool : Here.Compilers)
    Places.insert(Tool.FoundIn.begin(), Tool.FoundIn.end());
  for (const auto &[Name, Root] : Here.ToolkitVariables)
    if (!Places.contains(Name))
      Found.push_back(
          {false, "no-toolkit-in-variable",
           Name + " is '" + Root + "', which holds no nvcc, ptxas or NVRTC",
           Root + "/bin/nvcc: No such file or directory",
           "point it at the folder above a toolkit's bin/, or unset it"});
}

} // namespace

Problem ptxNewerThanPtxas(const std::string &Source, Version Isa,
                          const Compiler &Ptxas, const std::string &Otherwise) {
  return {true, "ptx-newer-than-ptxas",
          Source + " PTX " + Isa.str() + ", and the first on PATH, " +
              Ptxas.describe() + ", reads only " + Ptxas.Ptx.str(),
          unsupportedVersion(Isa, Ptxas.Ptx),
          "put a ptxas of " + orNewer(firstReleaseWithPtx(Isa)) +
              " first on PATH, or " + Otherwise};
}

Problem ptxNewerThanDriver(const std::string &Source, Version Isa,
                           const DriverFacts &Driver,
                           const std::string &Otherwise) {
  // Older drivers have no status for this.
  const char *Status = Driver.Release.Major >= 11
                           ? "CUDA_ERROR_UNSUPPORTED_PTX_VERSION\n"
                           : "CUDA_ERROR_INVALID_PTX\n";
  return {true, "ptx-newer-than-driver",
          Source + " PTX " + Isa.str() + ", and the driver, for CUDA " +
              Driver.Release.str() + ", reads only " + Driver.Ptx.str(),
          Status + unsupportedVersion(Isa, Driver.Ptx),
          "update the driver to one for " + orNewer(firstDriverWithPtx(Isa)) +
              ", or " + Otherwise};
}

Problems findDriverProblems(const Machine &Here) {
  if (Here.Driver && !Here.Driver->Fault.empty())
    return {describeDriverFault(*Here.Driver)};
  // A real driver knows each GPU that it shows, whatever the table says.
  if (!Here.IsDescribed || !Here.Driver)
    return {};
  Problems Found;
  for (Arch Target : Here.gpuArchs())
    if (const ArchSupport *Support = findArchSupport(Target);
        Support && Here.Driver->Release < Support->Since)
      Found.push_back({true, "gpu-newer-than-driver",
                       "a driver for CUDA " + Here.Driver->Release.str() +
                           " is too old for the GPU, " + Target.name(),
                       "CUDA_ERROR_NO_DEVICE",
                       "update the driver to one for CUDA " +
                           Support->Since.str() + " or newer"});
  return Found;
}

Problems findMismatches(const Machine &Here) {
  Problems Found;
  for (const Compiler &Tool : Here.Compilers)
    checkCompiler(Here, Tool, Found);
  checkPtxasOnPath(Here, Found);
  checkForMixedToolkits(Here, Found);
  checkToolkitVariables(Here, Found);
  return Found;
}

} // namespace cudalint::runtime
