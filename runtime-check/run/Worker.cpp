#include "runtime-check/run/Worker.h"

#include "runtime-check/judge/Compare.h"
#include "runtime-check/run/GuardedMemory.h"
#include "support/Files.h"

#include <algorithm>
#include <list>
#include <thread>

namespace cudalint::runtime {
namespace {

using Ending = Outcome::Ending;

/// A buffer as it lies on the device.
struct DeviceBuffer {
  /// 0 for a variable that this branch does not have.
  cu::Address Address = 0;
  std::string Initial;
  const GuardedMemory *Guarded = nullptr;
};

class Worker {
public:
  explicit Worker(const LaunchRequest &Request) : Request(Request) {
    Cuda.enterContext();
  }

  std::optional<Outcome> load() {
    LoadedModule Loaded = Cuda.load(Request.Ptx, Request.UnderSanitizer);
    Module = Loaded.Module;
    cu::Status Status = Loaded.Status;
    if (Status == cu::Success)
      Status = Cuda.GetFunction(&Function, Module, Request.Symbol.c_str());
    Log = Loaded.Log;
    if (Status == cu::Success)
      return std::nullopt;
    bool IsDriversLimit =
        Status == cu::UnsupportedPtxVersion || Status == cu::NoJitCompiler ||
        Status == cu::JitDisabled || Status == cu::OutOfMemory;
    return Outcome{IsDriversLimit ? Ending::Unavailable : Ending::NotLoaded,
                   "the driver does not load it (" + Cuda.nameOf(Status) + ")",
                   Log};
  }

  Outcome perform(const Launch &Run) {
    Memory.clear();
    requireRoom(Run);
    std::vector<DeviceBuffer> Places;
    std::vector<std::string> Parameters = Run.Parameters;
    for (const Buffer &Data : Run.Buffers) {
      const DeviceBuffer &Place = Places.emplace_back(place(Data));
      cu::Address Pointer = Place.Address + Data.Offset * sizeOf(Data.Type);
      if (Data.Symbol.empty())
        std::memcpy(&Parameters[Data.Parameter][Data.Byte], &Pointer,
                    sizeof Pointer);
    }

    Outcome Result{Ending::Finished, "", Log};
    for (unsigned Round = 0; Round < (Request.UnderSanitizer ? 1 : Repetitions);
         ++Round) {
      upload(Places);
      if (std::optional<Outcome> Failure = launchAndWait(Run, Parameters))
        return *Failure;
      for (size_t I = 0; I < Places.size(); ++I) {
        BufferOutcome Found = inspect(Run.Buffers[I], Places[I]);
        if (Round == 0)
          Result.Buffers.push_back(std::move(Found));
        else if (Found.Stray)
          Result.Buffers[I].Stray = Found.Stray;
        else if (compare(Run.Buffers[I], Found.Bytes, Result.Buffers[I].Bytes,
                         Run.Allowed))
          Result.Buffers[I].Varies = true;
      }
    }
    upload(Places); // The next launch finds the module's variables as new.
    return Result;
  }

private:
  void requireRoom(const Launch &Run) const {
    size_t Free = 0, Total = 0, Needed = 0;
    Cuda.require(Cuda.GetMemoryInfo(&Free, &Total), "say how much is free");
    for (const Buffer &Data : Run.Buffers)
      Needed += Data.bytes() + GuardedMemory::Overhead;
    if (Needed > Free / 10 * 9)
      throw Refusal("its buffers need " + std::to_string(Needed / MiB) +
                    " MiB, and the GPU has " + std::to_string(Free / MiB) +
                    " MiB free");
  }

  DeviceBuffer place(const Buffer &Data) {
    if (Data.Symbol.empty()) {
      // A pattern for each buffer, or a copy from guard to guard would not
      // show.
      std::optional<unsigned char> Pattern;
      if (!Request.UnderSanitizer)
        Pattern = 0x41 + Memory.size() % 16;
      GuardedMemory &Block = Memory.emplace_back(Cuda, Data.bytes(), Pattern);
      return {Block.address(), Data.initialBytes(Data.Count), &Block};
    }
    cu::Address Address = 0;
    size_t Bytes = 0;
    if (Cuda.GetGlobal(&Address, &Bytes, Module, Data.Symbol.c_str()) !=
            cu::Success ||
        Bytes < Data.bytes())
      return {};
    return {Address, Data.Fill == Buffer::Filling::Unchanged
                         ? Cuda.download(Address, Data.bytes())
                         : Data.initialBytes(Data.Count)};
  }

  void upload(const std::vector<DeviceBuffer> &Places) const {
    for (const DeviceBuffer &Place : Places)
      if (Place.Address)
        Cuda.require(Cuda.CopyToDevice(Place.Address, Place.Initial.data(),
                                       Place.Initial.size()),
                     "fill a buffer");
  }

  cu::Status start(const Launch &Run, std::vector<std::string> Parameters) {
    unsigned Shared = Run.SharedBytes;
    if (Shared == Launch::AllSharedMemory) {
      int Static = 0;
      Cuda.GetFunctionAttribute(&Static, cu::StaticSharedBytes, Function);
      Shared = Cuda.attribute(cu::MaxSharedBytes) - Static;
    }
    if (Shared)
      Cuda.SetFunctionAttribute(Function, cu::MaxDynamicSharedBytes, Shared);
    std::vector<void *> Pointers(Parameters.size());
    for (size_t I = 0; I < Pointers.size(); ++I)
      Pointers[I] = Parameters[I].data();
    const Extent &G = Run.Grid, &B = Run.Block;
    if (Request.SyncsGrid)
      return Cuda.LaunchCooperative(Function, G[0], G[1], G[2], B[0], B[1],
                                    B[2], Shared, nullptr, Pointers.data());
    return Cuda.Launch(Function, G[0], G[1], G[2], B[0], B[1], B[2], Shared,
                       nullptr, Pointers.data(), nullptr);
  }

  /// The failure; empty if the kernel ran to its end.
  std::optional<Outcome>
  launchAndWait(const Launch &Run, const std::vector<std::string> &Parameters) {
    cu::Status Status = start(Run, Parameters);
    // A quick kernel's fault can come back from the launch itself.
    if (Status != cu::Success && Cuda.Synchronize() == cu::Success)
      return Outcome{Ending::Rejected,
                     "cannot be launched (" + Cuda.nameOf(Status) + ")", Log};
    auto Deadline = std::chrono::steady_clock::now() + Request.TimeLimit;
    while (Cuda.QueryStream(nullptr) == cu::NotReady) {
      if (std::chrono::steady_clock::now() > Deadline)
        return Outcome{Ending::TimedOut,
                       "does not end within " +
                           formatNumber(Request.TimeLimit.count() / 1000.0L) +
                           " s",
                       Log};
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    Status = Cuda.Synchronize();
    if (Status == cu::Success)
      return std::nullopt;
    // `trap` has no status of its own.
    bool Trapped = Request.CanTrap && (Status == cu::AssertionFailed ||
                                       Status == cu::LaunchFailed ||
                                       Status == cu::IllegalInstruction);
    return Outcome{
        Trapped ? Ending::Trapped : Ending::Crashed,
        (Trapped ? "traps (" : "crashes (") + Cuda.nameOf(Status) + ")", Log};
  }

  BufferOutcome inspect(const Buffer &Data, const DeviceBuffer &Place) const {
    BufferOutcome Found{Cuda.download(Place.Address, Place.Initial.size())};
    auto Size = static_cast<int64_t>(sizeOf(Data.Type));
    if (std::string &Now = Found.Bytes; Now != Place.Initial) {
      const std::string &Then = Place.Initial;
      Found.First = (std::ranges::mismatch(Now, Then).in1 - Now.begin()) / Size;
      auto Last = std::mismatch(Now.rbegin(), Now.rend(), Then.rbegin()).first;
      Found.End = (Now.rend() - Last + Size - 1) / Size;
    }
    if (Place.Guarded) {
      Found.Bytes = Found.Bytes.substr(0, Found.End * Size);
      if (std::optional<int64_t> Byte = Place.Guarded->findStrayByte())
        Found.Stray = (*Byte < 0 ? *Byte - Size + 1 : *Byte) / Size;
    }
    return Found;
  }

  const LaunchRequest &Request;
  Driver Cuda = Driver::open();
  cu::Handle Module = nullptr, Function = nullptr;
  std::string Log;
  std::list<GuardedMemory> Memory;
};

std::vector<Outcome> serve(const LaunchRequest &Request) {
  std::vector<Outcome> Outcomes;
  try {
    // Never destroyed: freeing memory would wait for a kernel that never ends.
    static Worker &Serving = *new Worker(Request);
    if (std::optional<Outcome> Failure = Serving.load())
      return {*Failure};
    for (const Launch &Run : Request.Launches) {
      Ending End = Outcomes.emplace_back(Serving.perform(Run)).End;
      if (End != Ending::Finished && End != Ending::Rejected)
        break;
    }
  } catch (const Refusal &Cause) {
    Outcomes.push_back({Ending::Unavailable, Cause.what()});
  }
  return Outcomes;
}

} // namespace

const ChildJob<std::vector<Outcome>, const LaunchRequest &> WorkerJob{"kernel",
                                                                      serve};

} // namespace cudalint::runtime
