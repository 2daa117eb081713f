#include "tool/passes/Invocation.h"

#include "support/Text.h"
#include "tool/passes/HostDialect.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using llvm::Expected;

namespace cudalint {

Expected<std::shared_ptr<CompilerInvocation>>
runDriver(const Platform &Machine, std::vector<std::string> Arguments) {
  // Given no --sysroot, conda-forge's Clang takes CONDA_BUILD_SYSROOT for it.
  Arguments.insert(Arguments.begin(), {"/usr/bin/clang", "--no-default-config",
                                       "--sysroot=", "-fsyntax-only",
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

std::vector<std::string> cudaMacros(const Platform &Machine, const Unit &File,
                                    const ArchSet &Archs) {
  std::vector<std::string> Macros = File.Compiler.Macros;
  if (File.Compiler.IsNvrtc && (File.Flags.DefaultDevice || !File.Flags.Known))
    Macros.emplace_back("-D__CUDALINT_DEFAULT_DEVICE__");
  if (File.Lang != Language::Cuda)
    llvm::append_values(Macros, "-D__NVCC__",
                        "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1");
  auto Define = [&](const std::string &Name, int Value) {
    Macros.push_back("-D" + Name + "=" + std::to_string(Value));
  };
  Version Release = Machine.Kit.Release;
  for (std::string Prefix : {"__CUDACC_VER_", "__CUDA_API_VER_"}) {
    Define(Prefix + "MAJOR__", Release.Major);
    Define(Prefix + "MINOR__", Release.Minor);
  }
  Define("__CUDACC_VER_BUILD__", Machine.NvccBuild);
  if (Release >= Version{12, 8})
    Define("__CUDACC_DEVICE_ATOMIC_BUILTINS__", 1);

  const CompileFlags &Flags = File.Flags;
  for (auto [Name, Set] :
       {std::pair("__CUDACC_RDC__", Flags.RelocatableDeviceCode),
        {"__CUDACC_DEBUG__", Flags.DeviceDebug},
        {"__CUDACC_EXTENDED_LAMBDA__", Flags.ExtendedLambda || !Flags.Known},
        {"__CUDACC_RELAXED_CONSTEXPR__",
         Flags.RelaxedConstexpr || !Flags.Known}})
    if (Set && File.Lang == Language::Cuda)
      Define(Name, 1);

  std::vector<std::string> List;
  bool IsStated = File.Archs.empty() && !Flags.Targets.empty();
  for (const Arch &Target : IsStated ? Flags.Targets : Archs)
    List.push_back(std::to_string(Target.macroValue()));
  List.erase(llvm::unique(List), List.end());
  Macros.push_back("-D__CUDA_ARCH_LIST__=" + join(List, ","));
  return Macros;
}

std::vector<std::string> searchAndMacroFlags(const CompileFlags &Flags,
                                             const Platform &Machine) {
  std::vector<std::string> Words = usableHostFlags(Machine, Flags.HostFlags);
  llvm::append_range(Words, Flags.Macros);
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    llvm::append_values(
        Words,
        Dir.IsLast ? "-idirafter"
                   : std::array{"-iquote", "-I", "-isystem"}[Dir.Search],
        Dir.Path);
  for (const std::filesystem::path &Dir : Machine.Kit.IncludeDirs)
    if (Dir != "/usr/include") // It must stay behind the standard library.
      llvm::append_values(Words, "-isystem", Dir.string());
  for (const std::string &Header : Flags.ForcedIncludes)
    llvm::append_values(Words, "-include", Header);
  return Words;
}

/// Mends what the host's flags do to Clang and not to nvcc with GCC.
static void followGcc(CompilerInvocation &Settings) {
  LangOptions &Language = Settings.getLangOpts();
  std::vector<std::pair<std::string, bool>> Macros;
  auto Undefine = [&](const char *Name) { Macros.emplace_back(Name, true); };
  // Only the macros go: a `throw` or a `typeid` must stay in the tree.
  if (Language.CPlusPlus && !Language.CXXExceptions) {
    Language.CXXExceptions = Language.Exceptions = true;
    Undefine("__cpp_exceptions");
    Undefine("__EXCEPTIONS");
  }
  if (Language.CPlusPlus && !Language.RTTI) {
    Language.RTTI = Language.RTTIData = true;
    Undefine("__cpp_rtti");
    Undefine("__GXX_RTTI");
  }
  if (Language.OpenMP && !Language.OpenMPSimd) {
    Undefine("_OPENMP");
    Macros.insert(Macros.end(),
                  {{"_OPENMP=201511", false}, {"_REENTRANT", false}});
  }
  auto &Given = Settings.getPreprocessorOpts().Macros;
  Given.insert(Given.begin(), Macros.begin(), Macros.end());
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
  if (IsCuda || File.Flags.RunsNvcc)
    llvm::append_range(Arguments, cudaMacros(Machine, File, Archs));
  if (IsCuda)
    Arguments.insert(Arguments.end(), {"-U__CUDA__", "-U__CLANG_RDC__",
                                       "-include", PreludePath});
  llvm::append_range(Arguments, searchAndMacroFlags(File.Flags, Machine));
  // It would put wrappers in the place of the C library's functions.
  Arguments.emplace_back("-U_FORTIFY_SOURCE");
  if (File.Compiler.IsNvrtc)
    llvm::append_values(Arguments, "-nostdinc", "-idirafter",
                        Machine.Kit.IncludeDirs.front().string());
  else if (!Machine.GccHeaders.empty())
    Arguments.insert(Arguments.end(), {"-idirafter", Machine.GccHeaders});
  Arguments.push_back(File.OpenedAs);

  auto Invocation = runDriver(Machine, std::move(Arguments));
  if (!Invocation)
    return Invocation;
  CompilerInvocation &Settings = **Invocation;
  Settings.getFrontendOpts().DisableFree = false;
  followGcc(Settings);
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
