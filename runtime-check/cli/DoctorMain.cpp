// The `doctor` command.
//
//   Search, Ask --> Machine --Rules--> problems
//   a file --> Image --Rules, with the Machine--> problems

#include "runtime-check/cli/Main.h"
#include "runtime-check/doctor/Ask.h"
#include "runtime-check/doctor/Rules.h"
#include "runtime-check/doctor/Search.h"
#include "support/OptionTable.h"
#include "support/Text.h"
#include "toolkit/Releases.h"

namespace cudalint::runtime {
namespace {

constexpr size_t MaxImageBytes = 1024 * MiB;

struct DoctorOptions : CommandLine {
  std::string Gpus, DriverRelease, CudaPath, Timeout, Format;
  bool Help = false;
};
using O = DoctorOptions;

const OptionTable<O> Table = {
    {"--gpu", "ARCH", &O::Gpus,
     "ask about another machine, with this GPU: sm_89; may be repeated", "",
     true},
    {"--driver-cuda", "VERSION", &O::DriverRelease,
     "ask about another machine, whose driver is for this CUDA release: 12.4"},
    {"--cuda-path", "DIR", &O::CudaPath,
     "also check this toolkit, as one that is in use"},
    {"--timeout", "SECONDS", &O::Timeout,
     "the limit for each question to a tool or the driver (default: 30)"},
    {"--format", "text|json", &O::Format, "the report's format"},
    {"--help", "", &O::Help, "show this help", "-h"},
};

/// The machine that --gpu and --driver-cuda describe.
Machine describedMachine(const DoctorOptions &Given) {
  Machine Other{.IsDescribed = true};
  for (const std::string &Word : split(Given.Gpus, ",; ")) {
    std::optional<Arch> Target = Arch::parse(Word);
    if (!Target || !Target->isPlain() || Target->Number < 20)
      throw Refusal(
          "--gpu needs a compute capability, such as sm_89 or 8.9, not '" +
          Word + "'");
    Other.Gpus.push_back({.Capability = *Target});
  }
  if (Given.DriverRelease.empty())
    return Other;
  std::optional<Version> Release = Version::parse(Given.DriverRelease);
  if (!Release || Release->Major < 7 || *Release > newestKnownRelease())
    throw Refusal("--driver-cuda needs a CUDA release from 7.0 to " +
                  newestKnownRelease().str() +
                  ", as nvidia-smi shows after 'CUDA Version', not '" +
                  Given.DriverRelease + "'");
  Other.Driver = {.Release = *Release, .Ptx = ptxOfRelease(*Release)};
  return Other;
}

int doctor(std::span<const std::string> Arguments) {
  std::string Hint = "; try 'cudalint doctor --help'";
  DoctorOptions Given =
      readOptions(Table, Arguments, [&](auto &) { return Hint; });
  if (Given.NvccFlags)
    throw Refusal("unknown option '--'" + Hint);
  if (Given.Help) {
    std::cout << "Says whether this machine's CUDA compilers, driver and GPUs "
                 "fit together,\n"
                 "or whether a .ptx file, cubin or fatbin will load.\n\n"
                 "Usage:\n  cudalint doctor [options] [FILE...]\n"
              << describeOptions(
                     Table, "0 they fit, 1 they do not, 2 could not tell.");
    return 0;
  }
  CleanupOnExit Cleanup;
  std::chrono::seconds Limit(
      parseInRange("--timeout", Given.Timeout, 1, 86400, 30));
  std::vector<Image> Files;
  Files.reserve(Given.Paths.size());
  for (const std::string &Path : Given.Paths)
    Files.push_back(readImage(Path, loadBytes(Path, MaxImageBytes)));
  std::vector<Compiler> Compilers = findCompilers(Given.CudaPath);

  Diagnosis Result{Given.Gpus.empty() && Given.DriverRelease.empty()
                       ? askDriver(Limit)
                       : describedMachine(Given)};
  Machine &Here = Result.Subject;
  Here.Compilers = std::move(Compilers);
  Here.ToolkitVariables = toolkitVariables();
  // Of the compilers, only ptxas reads a file that is already compiled.
  if (!Files.empty())
    std::erase_if(Here.Compilers, [](const Compiler &Tool) {
      return Tool.Is != Compiler::Ptxas;
    });
  chooseTritonsPtxas(Here);
  askCompilers(Here, Limit);

  Result.Problems = findDriverProblems(Here);
  if (Files.empty()) {
    runTestKernels(Here, Limit);
    for (Problem &Found : findMismatches(Here))
      Result.Problems.push_back(std::move(Found));
  }
  for (Image &File : Files) {
    LoadEvidence Found;
    if (Here.hasRealGpu())
      Found.Trials = tryOnEachGpu(Here, File.Bytes, Limit);
    else
      Found.Assembly = assemble(Here, File, Limit);
    judgeLoading(std::move(File), Found, Result);
  }
  return print(Result, Given.Format);
}

} // namespace
} // namespace cudalint::runtime

int main(int Count, char **Words) {
  using namespace cudalint::runtime;
  return runMain({Words, Words + Count}, doctor);
}
