#include "runtime-check/doctor/Ask.h"

#include "runtime-check/support/Child.h"
#include "support/Text.h"
#include "toolkit/Ptxas.h"
#include "toolkit/Releases.h"

namespace cudalint::runtime {
namespace {

/// The driver, if one is installed, and its GPUs.
std::pair<std::optional<DriverFacts>, std::vector<Gpu>> describeDriver() {
  DriverFacts Facts;
  std::vector<Gpu> Gpus;
  try {
    Driver Cuda;
    Facts.Path = Cuda.file();
    Facts.FullVersion = Cuda.version();
    Facts.Status = Cuda.Init(0);
    Facts.Release = Cuda.release();
    Facts.Ptx = ptxOfRelease(Facts.Release);
    Cuda.require(Facts.Status, "start");
    int Count = 0;
    Cuda.require(Cuda.CountDevices(&Count), "count the GPUs");
    for (int Ordinal = 0; Ordinal < Count; ++Ordinal)
      Gpus.push_back(Driver::open(Ordinal).describeGpu());
    Driver First = Driver::open();
    First.enterContext();
    Facts.Ptx =
        newestPtxIn(First.load(PtxFromTheFuture).Log).value_or(Facts.Ptx);
  } catch (const Refusal &Cause) {
    Facts.Fault = Cause.what();
    if (Facts.Fault.find("(libcuda.so.1: cannot open") != std::string::npos)
      return {};
  }
  return {Facts, Gpus};
}
const ChildJob DriverJob{"ask-driver", describeDriver};

void launchTestKernel(const Driver &Cuda, cu::Handle Module) {
  cu::Handle Function = nullptr;
  cu::Address Out = 0;
  void *Arguments[] = {&Out};
  int Answer = 0;
  Cuda.require(Cuda.GetFunction(&Function, Module, "answer"),
               "find the kernel");
  Cuda.require(Cuda.Allocate(&Out, sizeof Answer), "allocate a buffer");
  Cuda.require(Cuda.SetBytes(Out, 0, sizeof Answer), "fill a buffer");
  Cuda.require(
      Cuda.Launch(Function, 1, 1, 1, 1, 1, 1, 0, nullptr, Arguments, nullptr),
      "launch the kernel");
  Cuda.require(Cuda.CopyToHost(&Answer, Out, sizeof Answer), "run the kernel");
  if (Answer != 42)
    throw Refusal("the kernel stored " + std::to_string(Answer) + ", not 42");
}

LoadTrial load(const std::string &Image, int Ordinal, bool IsTestKernel) {
  LoadTrial Result{LoadTrial::Undecided};
  try {
    Driver Cuda = Driver::open(Ordinal);
    Cuda.enterContext();
    Result.End = LoadTrial::Rejected;
    LoadedModule Loaded = Cuda.load(Image);
    if (Loaded.Status != cu::Success)
      throw Refusal(Cuda.nameOf(Loaded.Status) + "\n" + Loaded.Log);
    if (IsTestKernel)
      launchTestKernel(Cuda, Loaded.Module);
    Result.End = LoadTrial::Passed;
  } catch (const Refusal &Cause) {
    Result.Error = join(split(Cause.what(), "\n"), "\n");
  }
  return Result;
}
const ChildJob TrialJob{"trial", load};

LoadTrial tryOn(const Machine &Here, Arch Target, const std::string &Image,
                bool IsTestKernel, std::chrono::seconds Limit) {
  auto Device = std::ranges::find(Here.Gpus, Target, &Gpu::Capability);
  auto [Reply, Process] = TrialJob.run(
      {{}, Limit}, Image, Device - Here.Gpus.begin(), IsTestKernel);
  return Reply.value_or(
      LoadTrial{LoadTrial::Undecided, "the driver " + Process.describeEnd()});
}

} // namespace

Machine askDriver(std::chrono::seconds Limit) {
  auto [Reply, Process] = DriverJob.run({{}, Limit});
  if (!Reply)
    return {.Driver =
                DriverFacts{.Fault = "the driver " + Process.describeEnd()}};
  return {.Driver = Reply->first, .Gpus = Reply->second};
}

std::map<Arch, LoadTrial> tryOnEachGpu(const Machine &Here,
                                       const std::string &Image,
                                       std::chrono::seconds Limit) {
  std::map<Arch, LoadTrial> Trials;
  for (Arch Target : Here.gpuArchs())
    Trials[Target] = tryOn(Here, Target, Image, /*IsTestKernel=*/false, Limit);
  return Trials;
}

void runTestKernels(Machine &Here, std::chrono::seconds Limit) {
  if (!Here.hasRealGpu())
    return;
  for (Compiler &Tool : Here.Compilers)
    for (const auto &[Target, Ptx] : Tool.TestKernels)
      Tool.Trials[Target] =
          tryOn(Here, Target, Ptx, /*IsTestKernel=*/true, Limit);
}

} // namespace cudalint::runtime
