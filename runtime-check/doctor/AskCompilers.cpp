#include "runtime-check/doctor/Ask.h"

#include "runtime-check/cuda/Nvrtc.h"
#include "runtime-check/support/Child.h"
#include "support/Files.h"
#include "support/Text.h"
#include "toolkit/PtxHeader.h"
#include "toolkit/Ptxas.h"
#include "toolkit/Releases.h"

#include <future>

namespace cudalint::runtime {
namespace {

using std::chrono::seconds;

/// The line of \p Log that says most about a failure.
std::string complaintIn(const std::string &Log) {
  std::vector<std::string> Lines = split(Log, "\r\n");
  auto Found = std::ranges::find_if(Lines, [](const std::string &Line) {
    return Line.find("error") != Line.npos || Line.find("fatal") != Line.npos;
  });
  return Lines.empty()
             ? ""
             : (Found == Lines.end() ? Lines[0] : *Found).substr(0, 500);
}

std::string describeFailure(const ProcessResult &Ran) {
  std::string Complaint = complaintIn(Ran.Errors + Ran.Output);
  return Ran.describeEnd() + (Complaint.empty() ? "" : ": " + Complaint);
}

/// Runs nvcc or ptxas in a folder of its own, so that its messages name no
/// other.
struct ToolRunner {
  const Compiler &Tool;
  seconds Limit;
  TemporaryFolder Folder;

  /// How the program ends with \p Words. Refuses if it crashes or hangs.
  ProcessResult ask(std::vector<std::string> Words) const {
    std::string Question = join(Words, " ");
    Words.insert(Words.begin(), Tool.Path);
    ProcessResult Ran = run({Words, Limit, Folder / ".", {"LC_ALL=C"}});
    if (!hasAnswered(Ran))
      throw Refusal("with '" + Question + "', it " + describeFailure(Ran));
    return Ran;
  }

  /// The complaint, or "" if \p Text compiles.
  std::string compile(const std::string &Text, Arch Target) const {
    bool IsNvcc = Tool.Is == Compiler::Nvcc;
    saveBytes(Folder / (IsNvcc ? "input.cu" : "input.ptx"), Text);
    ProcessResult Ran =
        IsNvcc ? ask({"-ptx", "-arch=" + Target.virtualName(), "input.cu", "-o",
                      "output"})
               : ask({"-arch=" + Target.name(), "input.ptx", "-o", "output"});
    if (Ran.succeeded())
      return "";
    std::string Complaint = complaintIn(Ran.Errors + Ran.Output);
    return Complaint.empty() ? Ran.describeEnd() : Complaint;
  }
};

void askProgram(Compiler &Tool, const ArchSet &Gpus, seconds Limit) {
  ToolRunner Program{Tool, Limit};
  ProcessResult Banner = Program.ask({"--version"});
  std::optional<Version> Release =
      Version::parse(numberAfter(Banner.Output, "release"));
  if (!Release)
    throw Refusal("with '--version', it names no release, and " +
                  describeFailure(Banner));
  Tool.Release = *Release;
  Tool.Archs = archsInHelp(Program.ask({"--help"}).Output);
  if (Tool.Archs.empty())
    Tool.Archs = archsOfRelease(*Release);
  if (Tool.Archs.empty())
    throw Refusal("it names no target");

  std::optional<Version> Ptx;
  if (Tool.Is == Compiler::Nvcc) {
    Tool.CompileError = Program.compile(TestKernel, *Tool.Archs.begin());
    Ptx = parsePtxHeader(readFile(Program.Folder / "output").value_or("")).Isa;
  } else {
    Ptx = newestPtxIn(Program.compile(PtxFromTheFuture, *Tool.Archs.begin()));
  }
  Tool.Ptx = Ptx.value_or(ptxOfRelease(*Release));
  for (Arch Target : without(Gpus, Tool.Archs))
    Tool.UnknownGpus[Target] = Program.compile("", Target);
}

/// \p Tool with its facts or its fault, from a library in this process.
Compiler describeNvrtc(Compiler Tool, const ArchSet &Gpus) try {
  Nvrtc Library = Nvrtc::open(Tool.Path);
  ArchSet Archs = Library.archs();
  NvrtcOutput Default = Library.compile({"input.cu", TestKernel});
  if (Default.Ptx.empty() || Archs.empty())
    throw Refusal("it compiles nothing: " + complaintIn(Default.Log));
  Tool.Release = Library.version();
  Tool.Archs = Archs;
  Tool.Ptx =
      parsePtxHeader(Default.Ptx).Isa.value_or(ptxOfRelease(Tool.Release));
  for (Arch Target : Gpus) {
    auto [Ptx, Log] =
        Library.compile({"input.cu",
                         TestKernel,
                         {"--gpu-architecture=" + Target.virtualName()}});
    if (Ptx.empty())
      Tool.UnknownGpus[Target] = complaintIn(Log);
    else
      Tool.TestKernels[Target] = Ptx;
  }
  return Tool;
} catch (const Refusal &Cause) {
  return {Tool.Is, Tool.Path, Tool.FoundIn, Tool.UsedBy, Cause.what()};
}
const ChildJob NvrtcJob{"ask-nvrtc", describeNvrtc};

void askNvrtc(Compiler &Tool, const ArchSet &Gpus, seconds Limit) {
  auto [Reply, Process] = NvrtcJob.run({{}, Limit}, Tool, Gpus);
  if (!Reply)
    throw Refusal("it " + describeFailure(Process));
  Tool = *Reply;
}

} // namespace

void askCompilers(Machine &Here, seconds Limit) {
  ArchSet Gpus = Here.gpuArchs();
  // All at once, so that hanging tools share one wait.
  std::vector<std::future<void>> Questions;
  Questions.reserve(Here.Compilers.size());
  for (Compiler &Tool : Here.Compilers)
    Questions.push_back(std::async(std::launch::async, [&] {
      try {
        (Tool.Is == Compiler::Nvrtc ? askNvrtc : askProgram)(Tool, Gpus, Limit);
      } catch (const Refusal &Cause) {
        Tool.Fault = Cause.what();
      }
    }));
  for (std::future<void> &Next : Questions)
    Next.get();
}

std::optional<std::string> assemble(const Machine &Here, const Image &File,
                                    seconds Limit) {
  if (File.Is != Image::Ptx)
    return std::nullopt;
  const ImagePart &Text = File.Parts.front();
  for (const Compiler &Tool : Here.Compilers) {
    if (Tool.Is != Compiler::Ptxas || !Tool.Fault.empty() ||
        Tool.Ptx < Text.Isa || !Tool.Archs.contains(Text.Target))
      continue;
    try {
      return ToolRunner{Tool, Limit}.compile(File.Bytes, Text.Target);
    } catch (const Refusal &) {
      break; // A large module would outlast the next one's limit too.
    }
  }
  return std::nullopt;
}

} // namespace cudalint::runtime
