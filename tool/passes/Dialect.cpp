#include "tool/passes/Dialect.h"

#include "checks/Catalogue.h"
#include "support/Text.h"
#include "tool/project/ClangCommand.h"
#include "tool/project/Paths.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using llvm::Expected;

namespace cudalint {

constexpr const char *PreludePath = "/<cudalint>/nvcc-prelude.h";
#include "Embedded.inc"

IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> builtInFiles() {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Memory->addFile(PreludePath, 0,
                  llvm::MemoryBuffer::getMemBuffer(NvccPreludeText));
  return Memory;
}

static Expected<std::shared_ptr<CompilerInvocation>>
runDriver(const Platform &Machine, std::vector<std::string> Arguments) {
  Arguments.insert(Arguments.begin(),
                   {"/usr/bin/clang", "--no-default-config", "-fsyntax-only",
                    "-resource-dir", Machine.ResourceDir});
  std::vector<const char *> Pointers;
  Pointers.reserve(Arguments.size());
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());
  DiagnosticOptions Options;
  TextDiagnosticBuffer Errors;
  auto Diagnostics = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Options, &Errors, false);
  std::shared_ptr<CompilerInvocation> Invocation =
      clang::createInvocation(Pointers, {.Diags = Diagnostics});
  if (Errors.err_begin() != Errors.err_end())
    return failure("cannot use its flags: " + Errors.err_begin()->second);
  if (!Invocation)
    return failure("cannot use its flags");
  return Invocation;
}

static std::string findResourceDir(StringRef OwnFile) {
  StringRef Prefix =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(OwnFile));
  for (const std::string &Folder : {(Prefix + "/lib/cudalint/clang").str(),
                                    std::string(CLANG_RESOURCE_DIR)})
    if (llvm::sys::fs::exists(Folder + "/include/stddef.h"))
      return Folder;
  return "";
}

Expected<Platform> Platform::probe(StringRef CudaPath, StringRef OwnFile) {
  std::optional<Toolkit> Kit = findToolkit(CudaPath.str());
  if (!Kit)
    return failure(explainMissingToolkit(CudaPath.str()));
  Platform Machine{*Kit, Kit->buildNumber(), findResourceDir(OwnFile)};
  Machine.OwnFile = OwnFile;
  if (Machine.ResourceDir.empty())
    return failure("Clang's built-in headers are missing; install "
                   "libclang-common-22-dev, or install cudalint again");

  auto Invocation = runDriver(Machine, {"-x", "c++", "/dev/null"});
  if (!Invocation)
    return Invocation.takeError();
  Machine.SystemDirs.assign(Kit->IncludeDirs.begin(), Kit->IncludeDirs.end());
  for (const auto &Entry : (*Invocation)->getHeaderSearchOpts().UserEntries) {
    Machine.SystemDirs.push_back(Entry.Path);
    // The driver reaches the standard library through GCC's own folder.
    if (auto [Gcc, Rest] = StringRef(Entry.Path).split("/../../");
        !Rest.empty() && Machine.GccHeaders.empty())
      Machine.GccHeaders = Gcc.str() + "/include";
    if (!Machine.GccVersion && llvm::sys::fs::exists(Entry.Path + "/cmath"))
      Machine.GccVersion = Version::parse(numberAfter(Entry.Path, "c++/"))
                               .value_or(Version{12})
                               .Major;
  }
  if (!Machine.GccVersion)
    return failure(
        "the C++ standard library's headers are missing; install g++");
  return Machine;
}

ProjectOptions Platform::projectOptions() const {
  return {Kit, SystemDirs, allCheckNames()};
}

std::vector<std::string> nvccMacros(const Platform &Machine, const Unit &File,
                                    const ArchSet &Archs) {
  std::vector<std::string> Macros{"-D__CUDACC__", "-D__NVCC__",
                                  "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1"};
  auto Define = [&](const std::string &Name, int Value) {
    Macros.push_back("-D" + Name + "=" + std::to_string(Value));
  };
  Version Release = Machine.Kit.Release;
  for (std::string Prefix : {"__CUDACC_VER_", "__CUDA_API_VER_"}) {
    Define(Prefix + "MAJOR__", Release.Major);
    Define(Prefix + "MINOR__", Release.Minor);
  }
  Define("__CUDACC_VER_BUILD__", Machine.NvccBuild);

  const CompileFlags &Flags = File.Flags;
  for (auto [Name, Set] :
       {std::pair("__CUDACC_DEVICE_ATOMIC_BUILTINS__",
                  Release >= Version{12, 8}),
        {"__CUDACC_RDC__", Flags.RelocatableDeviceCode},
        {"__CUDACC_DEBUG__", Flags.DeviceDebug},
        {"__CUDACC_EXTENDED_LAMBDA__", Flags.ExtendedLambda || !Flags.Known},
        {"__CUDACC_RELAXED_CONSTEXPR__",
         Flags.RelaxedConstexpr || !Flags.Known}})
    if (Set)
      Define(Name, 1);

  std::vector<std::string> List;
  for (const Arch &Target : Archs)
    List.push_back(std::to_string(Target.macroValue()));
  List.erase(llvm::unique(List), List.end());
  Macros.push_back("-D__CUDA_ARCH_LIST__=" + join(List, ","));
  return Macros;
}

Expected<std::shared_ptr<CompilerInvocation>>
createInvocation(const Platform &Machine, const Unit &File,
                 const ArchSet &Archs) {
  bool IsCuda = File.Lang == Language::Cuda;
  std::vector<std::string> Arguments{"-x",
                                     File.Lang == Language::C ? "c" : "c++",
                                     "-std=" + File.standard(),
                                     "-Wno-everything",
                                     "-ferror-limit=0",
                                     "-fno-spell-checking",
                                     "-fbracket-depth=2048",
                                     "-fno-caret-diagnostics"};
  if (IsCuda) {
    llvm::append_range(Arguments, nvccMacros(Machine, File, Archs));
    Arguments.insert(Arguments.end(), {"-U__CUDA__", "-U__CLANG_RDC__",
                                       "-include", PreludePath});
  }
  llvm::append_range(Arguments, searchAndMacroFlags(File.Flags, Machine.Kit));
  if (!Machine.GccHeaders.empty())
    Arguments.insert(Arguments.end(), {"-idirafter", Machine.GccHeaders});
  Arguments.push_back(File.Path);

  auto Invocation = runDriver(Machine, std::move(Arguments));
  if (!Invocation)
    return Invocation;
  CompilerInvocation &Settings = **Invocation;
  Settings.getFrontendOpts().DisableFree = false;
  if (IsCuda) {
    LangOptions &Language = Settings.getLangOpts();
    Language.CUDA = true;
    Language.CUDAHostDeviceConstexpr = false;
    // Lets a kernel call functions that Clang takes for the host's: all of
    // them.
    Language.HIPStdPar = true;
    Language.GPURelocatableDeviceCode = true; // For launches from kernels.
    Version Release = Machine.Kit.Release;
    Settings.getTargetOpts().SDKVersion =
        VersionTuple(Release.Major, Release.Minor);
  }
  return Invocation;
}

} // namespace cudalint
