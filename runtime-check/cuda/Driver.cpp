#include "runtime-check/cuda/Driver.h"

#include "support/Text.h"
#include "toolkit/Releases.h"

namespace cudalint::runtime {

bool Gpu::canRun(Arch Target) const {
  int Needed = currentName(Target).Number, Own = currentName(Capability).Number;
  if (Needed == Own || Target.Kind == Arch::Variant::Specific)
    return Needed == Own;
  // ptxas orders plain targets by the numbers that they are given under.
  return Target.isPlain() ? Target.Number <= Capability.Number
                          : Needed < Own && Needed / 10 == Own / 10;
}

Driver Driver::open(int Ordinal) {
  Driver Opened;
  Opened.require(Opened.Init(0), "find a GPU");
  Opened.require(Opened.GetDevice(&Opened.Device, Ordinal), "find a GPU");
  return Opened;
}

Version Driver::release() const {
  int Number = 0;
  require(GetVersion(&Number), "give its version");
  return Version::fromCudaNumber(Number);
}

std::filesystem::path Driver::file() const {
  Dl_info Loaded{};
  std::error_code Ignored;
  return dladdr(reinterpret_cast<void *>(Init), &Loaded)
             ? std::filesystem::canonical(Loaded.dli_fname, Ignored)
             : std::filesystem::path();
}

std::string Driver::version() const {
  // It shows only in the file's name.
  std::string Full = numberAfter(file().filename().string(), "libcuda.so.");
  return Full.size() > 3 ? Full : "";
}

std::string Driver::nameOf(cu::Status Status) const {
  const char *Name = nullptr;
  GetErrorName(Status, &Name);
  return Name ? Name : "CUDA error " + std::to_string(Status);
}

void Driver::require(cu::Status Status, const std::string &Action) const {
  if (Status != cu::Success)
    throw Refusal("the driver cannot " + Action + " (" + nameOf(Status) + ")");
}

int Driver::attribute(int Which) const {
  int Value = 0;
  require(GetDeviceAttribute(&Value, Which, Device), "describe the GPU");
  return Value;
}

Gpu Driver::describeGpu() const {
  char Name[256] = "";
  require(GetDeviceName(Name, sizeof Name, Device), "name the GPU");
  return {
      Name,
      {attribute(cu::CapabilityMajor) * 10 + attribute(cu::CapabilityMinor)},
      release(),
      version()};
}

void Driver::enterContext() const {
  cu::Handle Context = nullptr;
  require(RetainContext(&Context, Device), "create a context");
  require(SetContext(Context), "create a context");
}

LoadedModule Driver::load(const std::string &Image, bool KeepsLines) const {
  constexpr size_t LogBytes = 64 << 10;
  std::vector<char> Errors(LogBytes + 1), Info(LogBytes + 1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver wants the number.
  auto Slot = [](size_t Value) { return reinterpret_cast<void *>(Value); };
  int Keys[] = {cu::ErrorLog, cu::ErrorLogSize, cu::InfoLog, cu::InfoLogSize,
                cu::LineInfo};
  void *Values[] = {Errors.data(), Slot(LogBytes), Info.data(), Slot(LogBytes),
                    Slot(KeepsLines)};
  LoadedModule Result;
  Result.Status =
      LoadModule(&Result.Module, Image.c_str(), std::size(Keys), Keys, Values);
  for (const char *Log : {Errors.data(), Info.data()})
    if (*Log)
      Result.Log += Log + std::string("\n");
  return Result;
}

std::string Driver::download(cu::Address From, size_t Size,
                             const char *Action) const {
  std::string Bytes(Size, '\0');
  if (Size)
    require(CopyToHost(Bytes.data(), From, Size), Action);
  return Bytes;
}

} // namespace cudalint::runtime
