#include "runtime-check/doctor/AskDriver.h"

#include "support/Text.h"
#include "toolkit/Ptxas.h"
#include "toolkit/Releases.h"

#include <algorithm>

namespace cudalint::runtime {

const char *const TestKernel =
    "extern \"C\" __global__ void answer(int *out) { *out = 42; }";

namespace {

struct DriverReply {
  bool IsInstalled = false;
  DriverFacts Facts;
  std::vector<Gpu> Gpus;
};
CUDALINT_FIELDS(DriverReply, IsInstalled, Facts, Gpus)

void describeDriver(Driver Cuda, DriverReply &Reply) {
  DriverFacts &Facts = Reply.Facts;
  Facts.Path = Cuda.file();
  Facts.FullVersion = Cuda.version();
  Facts.Status = Cuda.Init(0);
  Facts.Release = Cuda.release();
  Facts.Ptx = ptxOfRelease(Facts.Release);
  Cuda.require(Facts.Status, "start");
  int Count = 0;
  Cuda.require(Cuda.CountDevices(&Count), "count the GPUs");
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal)
    Reply.Gpus.push_back(Driver::open(Ordinal).describeGpu());
  Driver First = Driver::open();
  First.enterContext();
  Facts.Ptx = newestPtxIn(First.load(PtxFromTheFuture).Log).value_or(Facts.Ptx);
}

std::string serveDriver(const std::string &) {
  DriverReply Reply{.IsInstalled = true};
  try {
    describeDriver(Driver::loadLibrary(), Reply);
  } catch (const Refusal &Cause) {
    Reply.Facts.Fault = Cause.what();
    Reply.IsInstalled = Reply.Facts.Fault.find("(libcuda.so.1: cannot open") ==
                        std::string::npos;
  }
  return encode(Reply);
}

struct TrialRequest {
  std::string Image;
  int Ordinal = 0;
  bool IsTestKernel = false;
};
CUDALINT_FIELDS(TrialRequest, Image, Ordinal, IsTestKernel)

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

std::string serveTrial(const std::string &Message) {
  auto Request = decodeMessage<TrialRequest>(Message);
  LoadTrial Result{LoadTrial::Undecided};
  try {
    Driver Cuda = Driver::open(Request.Ordinal);
    Cuda.enterContext();
    Result.End = LoadTrial::Rejected;
    LoadedModule Loaded = Cuda.load(Request.Image);
    if (Loaded.Status != cu::Success)
      throw Refusal(Cuda.nameOf(Loaded.Status) + "\n" + Loaded.Log);
    if (Request.IsTestKernel)
      launchTestKernel(Cuda, Loaded.Module);
    Result.End = LoadTrial::Passed;
  } catch (const Refusal &Cause) {
    Result.Error = join(split(Cause.what(), "\n"), "\n");
  }
  return encode(Result);
}

LoadTrial tryOn(const Machine &Here, Arch Target, TrialRequest Request,
                std::chrono::seconds Limit) {
  Request.Ordinal = std::ranges::find(Here.Gpus, Target, &Gpu::Capability) -
                    Here.Gpus.begin();
  ChildResult Child = runInChild(TrialJob, encode(Request), Limit);
  if (!Child.Reply)
    return {LoadTrial::Undecided, "the driver " + Child.Process.describeEnd()};
  return decodeMessage<LoadTrial>(*Child.Reply);
}

} // namespace

const ChildJob AskDriverJob{"ask-driver", serveDriver},
    TrialJob{"trial", serveTrial};

Machine askDriver(std::chrono::seconds Limit) {
  ChildResult Child = runInChild(AskDriverJob, "", Limit);
  if (!Child.Reply)
    return {.Driver = DriverFacts{.Fault = "the driver " +
                                           Child.Process.describeEnd()}};
  auto Reply = decodeMessage<DriverReply>(*Child.Reply);
  if (!Reply.IsInstalled)
    return {};
  return {.Driver = Reply.Facts, .Gpus = Reply.Gpus};
}

std::map<Arch, LoadTrial> tryOnEachGpu(const Machine &Here,
                                       const std::string &Image,
                                       std::chrono::seconds Limit) {
  std::map<Arch, LoadTrial> Trials;
  for (Arch Target : Here.gpuArchs())
    Trials[Target] = tryOn(Here, Target, {Image}, Limit);
  return Trials;
}

void runTestKernels(Machine &Here, std::chrono::seconds Limit) {
  if (!Here.hasRealGpu())
    return;
  for (Compiler &Tool : Here.Compilers)
    for (const auto &[Target, Ptx] : Tool.TestKernels)
      Tool.Trials[Target] =
          tryOn(Here, Target, {.Image = Ptx, .IsTestKernel = true}, Limit);
}

} // namespace cudalint::runtime
