#include "runtime-check/doctor/Rules.h"

#include "toolkit/Releases.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

/// Whether it runs there: machine code only within its own family.
bool suits(const ImagePart &Part, Arch Device) {
  Arch Needed = Part.Target;
  if (!Part.IsPtx && Needed.isPlain())
    Needed.Kind = Arch::Variant::Family;
  return Gpu{.Capability = Device}.canRun(Needed);
}

std::optional<Problem> checkVersion(const Image &File, const ImagePart &Part,
                                    const Machine &Here) {
  const ArchSupport *Support = findArchSupport(Part.Target);
  if (Part.IsPtx && Support && Part.Isa < Support->MinPtx)
    return Problem{true, "invalid-ptx",
                   File.Name + " holds " + Part.describe() +
                       ", which that version does not have",
                   "PTX .version " + Part.Isa.str() +
                       " does not support .target " + Part.Target.name(),
                   "write .version " + Support->MinPtx.str() + " or newer"};
  if (Part.IsPtx && !isPtxTarget(Part.Target) && firstDriverWithPtx(Part.Isa))
    return Problem{true, "invalid-ptx",
                   File.Name + " holds " + Part.describe() +
                       ", a target that no CUDA release has",
                   "Unsupported .target '" + Part.Target.name() + "'",
                   "write the .target of a real GPU"};
  if (!Here.knowsDriver())
    return std::nullopt;
  const DriverFacts &Driver = *Here.Driver;
  std::string Rebuild = "compile it with CUDA " +
                        toolkitForDriver(Driver.Release).str() + " or older";
  if (Part.IsPtx && Part.Isa > Driver.Ptx)
    return ptxNewerThanDriver(File.Name + " holds", Part.Isa, Driver, Rebuild);
  if (Part.Toolkit.Major > Driver.Release.Major)
    return Problem{true, "toolkit-newer-than-driver",
                   File.Name + " holds a cubin from CUDA " +
                       Part.Toolkit.str() + ", and the driver is for CUDA " +
                       Driver.Release.str(),
                   "CUDA_ERROR_INVALID_IMAGE",
                   "update the driver to one for CUDA " +
                       std::to_string(Part.Toolkit.Major) + ", or " + Rebuild};
  return std::nullopt;
}

/// Why it will not load. Without a \p Device, any part may be the needed one.
std::optional<Problem> predict(const Image &File, std::optional<Arch> Device,
                               const Machine &Here) {
  if (File.Parts.empty())
    return Problem{
        true, "no-code-for-gpu", File.Name + " holds no cubin and no PTX",
        "CUDA_ERROR_NO_BINARY_FOR_GPU",
        "if it holds LTO-IR, link it first, with nvJitLink or nvcc -dlto"};
  std::optional<Problem> Obstacle;
  for (const ImagePart &Part : File.Parts) {
    if (Device && !suits(Part, *Device))
      continue;
    Obstacle = checkVersion(File, Part, Here);
    if (!Obstacle)
      return std::nullopt;
  }
  if (Obstacle || !Device)
    return Obstacle;
  return Problem{
      true, "no-code-for-gpu",
      File.Name + " holds no code that runs on the GPU, " + Device->name(),
      File.Is == Image::Ptx ? "CUDA_ERROR_INVALID_PTX"
                            : "CUDA_ERROR_NO_BINARY_FOR_GPU",
      "compile it for " + Device->name() +
          ", or to PTX for that or an older architecture, with no a or f"};
}

Problem describeInvalid(const Image &File, const std::string &Complaint) {
  bool IsPtx = File.Is == Image::Ptx;
  return {true, IsPtx ? "invalid-ptx" : "load-failed",
          File.Name + " is rejected, though its version and target fit",
          Complaint,
          IsPtx ? "mend what the message names"
                : "build it again; relocatable code must be linked first"};
}

/// Returns whether every GPU gave an answer.
bool explainTrials(const Image &File, const LoadEvidence &Found,
                   Diagnosis &Result) {
  bool IsDecided = true;
  for (const auto &[Target, Tried] : Found.Trials) {
    if (Tried.End == LoadTrial::Undecided) {
      IsDecided = false;
      Result.Gaps.push_back(File.Name + " was not loaded on " + Target.name() +
                            ": " + Tried.Error);
    } else if (Tried.End == LoadTrial::Rejected) {
      Result.Problems.push_back(predict(File, Target, Result.Subject)
                                    .value_or(describeInvalid(File, "")));
      Result.Problems.back().Symptom = Tried.Error;
    }
  }
  return IsDecided;
}

/// Returns whether enough is known to say that it loads.
bool predictProblems(const Image &File, const LoadEvidence &Found,
                     Diagnosis &Result) {
  const Machine &Here = Result.Subject;
  ArchSet Archs = Here.gpuArchs();
  std::vector<std::optional<Arch>> Devices(Archs.begin(), Archs.end());
  Devices.resize(std::max<size_t>(Devices.size(), 1));
  std::set<std::string> Causes;
  for (const std::optional<Arch> &Device : Devices)
    if (std::optional<Problem> Obstacle = predict(File, Device, Here);
        Obstacle && Causes.insert(Obstacle->Cause).second)
      Result.Problems.push_back(*Obstacle);
  if (Causes.empty() && File.Is == Image::Ptx) {
    if (!Found.Assembly)
      Result.Gaps.push_back("only the header of " + File.Name +
                            " was checked, since no ptxas here could read it");
    else if (!Found.Assembly->empty())
      Result.Problems.push_back(describeInvalid(File, *Found.Assembly));
  }
  if (Causes.empty() && Here.knowsDriver() &&
      std::ranges::any_of(File.Parts, &ImagePart::IsUnread)) {
    Result.Gaps.push_back(
        File.Name +
        " holds a compressed cubin whose release could not be read; "
        "that needs libzstd.so.1 or liblz4.so.1");
    return false;
  }
  return !Archs.empty() || Here.knowsDriver();
}

} // namespace

void judgeLoading(Image Given, const LoadEvidence &Found, Diagnosis &Result) {
  FileVerdict &File = Result.Files.emplace_back(FileVerdict{std::move(Given)});
  File.WasTried = !Found.Trials.empty();
  size_t Earlier = Result.Problems.size();
  bool IsDecided =
      (File.WasTried ? explainTrials : predictProblems)(File, Found, Result);
  // A described driver that predates the GPU loads nothing. A real one that
  // does not work leaves the question open.
  bool DriverFails =
      !File.WasTried && !findDriverProblems(Result.Subject).empty();
  if (Result.Problems.size() > Earlier ||
      (DriverFails && Result.Subject.IsDescribed))
    File.Loads = false;
  else if (IsDecided && !DriverFails)
    File.Loads = true;

  if (File.HadByteOrderMark)
    Result.Problems.push_back(
        {false, "byte-order-mark",
         File.Name +
             " begins with a byte order mark, and was judged without it",
         "Unexpected non-ASCII character encountered on line 1",
         "save it without one, or skip it when loading"});
  const Compiler *Ptxas = Result.Subject.ptxasOnPath();
  if (File.Is == Image::Ptx && Ptxas && File.Parts[0].Isa > Ptxas->Ptx) {
    Result.Problems.push_back(ptxNewerThanPtxas(
        File.Name + " holds", File.Parts[0].Isa, *Ptxas,
        "compile it with CUDA " + Ptxas->Release.str() + " or older"));
    Result.Problems.back().IsError = !(File.WasTried && File.Loads == true);
  }
}

} // namespace cudalint::runtime
