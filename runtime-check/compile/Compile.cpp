#include "runtime-check/compile/Compile.h"

#include "runtime-check/cuda/Nvrtc.h"
#include "runtime-check/kernel/SourceNames.h"
#include "runtime-check/support/Child.h"
#include "support/Text.h"
#include "toolkit/PtxHeader.h"
#include "toolkit/Ptxas.h"
#include "toolkit/Releases.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <sstream>
#include <utility>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

constexpr std::chrono::minutes CompileTimeLimit{30};

NvrtcOutput compileWithNvrtc(const std::string &Library,
                             const NvrtcInput &Input) {
  return Nvrtc::open(Library).compile(Input);
}
const ChildJob NvrtcJob{"nvrtc", compileWithNvrtc};

/// Reads each kernel's count from the statistics of `ptxas -v`, and takes those
/// out of \p Log, where they would bury an error.
std::map<std::string, unsigned> takeRegisters(std::string &Log) {
  std::map<std::string, unsigned> Registers;
  std::istringstream Lines(std::exchange(Log, ""));
  for (std::string Line, Symbol; std::getline(Lines, Line);) {
    if (!Line.starts_with("ptxas info") && !Line.ends_with("spill loads"))
      Log += Line + '\n';
    else if (std::vector<std::string> Parts = split(Line, "'");
             Parts.size() > 1 && Parts[0].ends_with("entry function "))
      Symbol = Parts[1];
    else if (auto Count = parseNumber(numberAfter(Line, ": Used"));
             Count && !Symbol.empty())
      Registers[std::exchange(Symbol, "")] = *Count;
  }
  return Registers;
}

/// \p Ptx if the command in \p Words makes a cubin of it, and else the log.
Build assemble(std::vector<std::string> Words, std::string Ptx, Arch Target) {
  TemporaryFolder Folder;
  saveBytes(Folder / "kernel.ptx", Ptx);
  Words.insert(Words.end(), {"-arch=" + Target.name(), Folder / "kernel.ptx"});
  Build Checked = runCompiler(Words, Folder / "kernel.cubin");
  if (Checked.succeeded())
    Checked.Image = std::move(Ptx);
  return Checked;
}

struct KernelCompiler {
  const Toolkit &Kit;
  const CompileJob &Job;
  const fs::path &Source = Job.Sources.front();

  /// The source's PTX, as if \p Appendix stood at its end.
  Build toPtx(Arch Target, const std::string &Appendix = "") const {
    return usesNvrtc() ? runNvrtc(Target, Appendix)
                       : runNvcc("-ptx", Target, Appendix);
  }

  /// The PTX, if it assembles: only that checks inline PTX and resource limits.
  Build build(Arch Target) const {
    Build Result = toPtx(Target);
    if (!Result.succeeded() || Kit.Ptxas.empty())
      return Result;
    if (usesNvrtc())
      return assemble({Kit.Ptxas, "--compile-only", "-v"}, Result.Image,
                      Target);
    return assemble(nvccCommand({"-cubin", "-Xptxas=-v"}), Result.Image,
                    Target);
  }

  bool usesNvrtc() const { return !Job.NvrtcLibrary.empty(); }

  /// Line information leads from each kernel to its parameters' names.
  void addLineInfo(std::vector<std::string> &Words) const {
    for (const NvccFlag &Flag : Job.Options.Passed)
      if (Flag.Is == NvccFlag::DeviceDebug || Flag.Is == NvccFlag::LineInfo)
        return;
    Words.emplace_back("-lineinfo");
  }

  std::vector<std::string> nvccCommand(std::vector<std::string> Words) const {
    addLineInfo(Words);
    std::vector<std::string> Options = Job.Options.forNvcc();
    Words.insert(Words.begin(), Options.begin(), Options.end());
    Words.insert(Words.begin(), Kit.Nvcc);
    return Words;
  }

  Build runNvcc(const std::string &Phase, Arch Target,
                std::string Appendix) const {
    for (size_t I = 0; I < Job.Instances.size(); ++I)
      Appendix += "auto cudalint_instance" + std::to_string(I) + " = &" +
                  Job.Instances[I] + ";\n";
    TemporaryFolder Folder;
    fs::path Input = Source;
    if (!Appendix.empty()) {
      Input = Folder / "with-additions.cu";
      saveBytes(Input, "#include \"" + fs::absolute(Source).string() + "\"\n" +
                           Appendix);
    }
    // Without -code, an `a` or `f` target brings the plain one with it.
    return runCompiler(
        nvccCommand({Phase, "-arch=" + Target.virtualName(),
                     "-code=" + Target.virtualName(), "-x", "cu", Input}),
        Folder / "output");
  }

  Build runNvrtc(Arch Target, const std::string &Appendix) const {
    NvrtcInput Input{fs::absolute(Source),
                     loadText(Source, MaxSourceBytes) + "\n" + Appendix,
                     Job.Options.forNvrtc(), Job.Instances};
    addLineInfo(Input.Options);
    Input.Options.push_back("-arch=" + Target.virtualName());
    Input.Options.push_back("-I" + fs::absolute(Source).parent_path().string());
    for (const fs::path &Headers : Kit.IncludeDirs)
      Input.Options.push_back("-I" + Headers.string());
    auto [Reply, Process] =
        NvrtcJob.run({{}, CompileTimeLimit}, Job.NvrtcLibrary, Input);
    if (!Reply)
      throw Refusal("NVRTC " + Process.describeEnd() + " " + Process.Errors);
    const auto &[Ptx, Log] = *Reply;
    if (Ptx.empty() && Log.starts_with("nvrtc: error"))
      throw Refusal(Log.substr(0, Log.find('\n')));
    return {Ptx, Ptx.empty() ? Log : ""};
  }
};

/// An extern "C" kernel's symbol has no types in it. That of a kernel which
/// takes its address does.
void probeTypes(const KernelCompiler &Compiler, Arch Target,
                const std::vector<std::string> &Symbols, Compiled &Result) {
  auto ProbeName = [](size_t I) {
    return "cudalint_probe" + std::to_string(I);
  };
  std::string Probes;
  for (size_t I = 0; I < Symbols.size(); ++I)
    Probes += "__global__ void " + ProbeName(I) + "(decltype(&" + Symbols[I] +
              ")) {}\n";
  for (const Entry &Probe : readEntries(Compiler.toPtx(Target, Probes).Image)) {
    Signature Outer = Signature::parse(demangle(Probe.Symbol));
    for (size_t I = 0; I < Symbols.size(); ++I)
      if (Outer.Name == ProbeName(I) && Outer.Types)
        Result.Prototypes[Symbols[I]].Types =
            *Signature::parse(Outer.Types->front()).Types;
  }
}

/// Returns the kernels whose symbols do not show their types, by the newest
/// target that has them.
std::map<Arch, std::vector<std::string>> addPrototypes(Compiled &Result) {
  std::map<Arch, std::vector<std::string>> Untyped;
  std::map<std::string, SourceNames> Sources;
  for (const Kernel &Found : Result.kernels()) {
    Signature Parsed = Signature::parse(Found.Key);
    Prototype &Declared = Result.Prototypes[Found.Key];
    const Entry &Branch = Found.newest();
    if (Parsed.Types)
      Declared.Types = *Parsed.Types;
    else if (!Branch.Parameters.empty() && !Found.Key.starts_with("_Z"))
      Untyped[Found.Entries.rbegin()->first].push_back(Found.Key);

    std::error_code Unreadable;
    if (!fs::is_regular_file(Branch.File, Unreadable))
      continue;
    if (!Sources.contains(Branch.File))
      Sources.emplace(Branch.File, loadText(Branch.File, MaxSourceBytes));
    Declared.Names = Sources.at(Branch.File)
                         .parameters(Parsed.identifier(), Branch.Line,
                                     Branch.Parameters.size());
  }
  return Untyped;
}

} // namespace

Build runCompiler(std::vector<std::string> Arguments, const fs::path &Output) {
  Arguments.insert(Arguments.end(), {"-o", Output});
  ProcessResult Result = run({Arguments, CompileTimeLimit});
  std::string Log = Result.Errors + Result.Output;
  std::map<std::string, unsigned> Registers = takeRegisters(Log);
  if (Result.succeeded())
    return {loadBytes(Output, 1024 * MiB), "", std::move(Registers)};
  if (size_t At = Log.find("nvcc fatal"); At != Log.npos)
    throw Refusal(Log.substr(At, Log.find('\n', At) - At));
  if (!hasAnswered(Result) || Result.ExitCode == 127)
    throw Refusal(Arguments[0] + " " + Result.describeEnd() + " " + Log);

  // Names in the temporary folder would make equal logs look different.
  std::string Folder = Output.parent_path() / "";
  for (size_t At = Log.find(Folder); At != Log.npos; At = Log.find(Folder, At))
    Log.erase(At, Folder.size());
  return {.Log = Log};
}

Compiled compileKernels(const Toolkit &Kit, const CompileJob &Job) {
  KernelCompiler Compiler{Kit, Job};
  std::vector<Arch> Targets(Job.Options.Targets.begin(),
                            Job.Options.Targets.end());
  Compiled Result;
  for (Arch Target : Targets)
    Result.Builds[Target] = {};
  std::atomic<size_t> Next = 0;
  std::vector<std::future<void>> Threads(
      std::min<size_t>(Job.Parallel, Targets.size()));
  for (std::future<void> &Thread : Threads)
    Thread = std::async(std::launch::async, [&] {
      for (size_t I = Next++; I < Targets.size(); I = Next++)
        Result.Builds.at(Targets[I]) = Compiler.build(Targets[I]);
    });
  for (std::future<void> &Thread : Threads)
    Thread.get();

  // The host compiler's half is the same for every target. NVRTC has none.
  auto Built = std::ranges::find_if(Targets, [&](Arch Target) {
    return Result.Builds.at(Target).succeeded();
  });
  if (Built != Targets.end() && !Compiler.usesNvrtc() &&
      !Job.Options.DeviceOnly)
    if (Build Object = Compiler.runNvcc("-c", *Built, ""); !Object.succeeded())
      for (auto &[Target, Made] : Result.Builds)
        if (Made.succeeded())
          Made = Object;

  for (const auto &[Target, Symbols] : addPrototypes(Result))
    probeTypes(Compiler, Target, Symbols, Result);
  return Result;
}

Compiled adoptPtx(const fs::path &File, const std::optional<Toolkit> &Kit,
                  std::vector<std::string> &Notes) {
  std::string Text = loadText(File, MaxSourceBytes);
  Text.resize(std::min(Text.size(), Text.find('\0')));
  std::optional<Arch> Target = parsePtxHeader(Text).Target;
  if (!Target)
    throw Refusal("'" + File.string() + "' is not PTX: it has no .target");
  Compiled Result;
  Build &Adopted = Result.Builds[*Target] = {Text};
  if (Kit && !Kit->Ptxas.empty()) {
    std::string Note =
        "the PTX for " + Target->name() + " was not assembled, since ptxas " +
        Kit->Release.str() +
        " has no target that runs it; name another toolkit with --cuda-path";
    // PTX for a plain target also runs on every later one.
    ArchSet Known = Kit->archs();
    auto Real = Target->isPlain() ? Known.lower_bound(*Target)
                                  : Known.find(Known.contains(*Target)
                                                   ? *Target
                                                   : currentName(*Target));
    if (Real != Known.end())
      Adopted = assemble({Kit->Ptxas, "--compile-only", "-v"}, Text, *Real);
    else if (!std::ranges::count(Notes, Note))
      Notes.push_back(Note);
  }
  addPrototypes(Result);
  return Result;
}

} // namespace cudalint::runtime
