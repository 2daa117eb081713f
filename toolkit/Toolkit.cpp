#include "toolkit/Toolkit.h"

#include "support/Files.h"
#include "support/Process.h"
#include "support/Text.h"
#include "toolkit/PythonEnvironment.h"
#include "toolkit/Releases.h"

#include <algorithm>
#include <map>

namespace fs = std::filesystem;

namespace cudalint {
namespace {

bool isPresent(const fs::path &Path) {
  std::error_code Error;
  return fs::exists(Path, Error);
}

/// The folders that hold an installation's include/ and bin/. Conda puts them
/// under targets/, and CUDA 12's wheels have one each.
std::vector<fs::path> componentsOf(const fs::path &Root) {
  if (isPresent(Root / "cuda_runtime") || isPresent(Root / "cuda_nvcc") ||
      isPresent(Root / "cuda_nvrtc"))
    return {Root / "cuda_runtime", Root / "cuda_nvcc", Root / "cuda_cccl",
            Root / "cuda_nvrtc",   Root / "nvjitlink", Root / "cublas",
            Root / "curand",       Root / "cusparse",  Root / "cusolver",
            Root / "cufft"};
  std::vector<fs::path> Components{Root};
  if (!isPresent(Root / "include/cuda_runtime_api.h"))
    for (const fs::path &Target : entriesNamed(Root / "targets", ""))
      Components.push_back(Target);
  return Components;
}

fs::path findIn(const std::vector<fs::path> &Folders, const fs::path &Name) {
  for (const fs::path &Folder : Folders)
    if (isPresent(Folder / Name))
      return Folder / Name;
  return {};
}

} // namespace

std::vector<fs::path> wheelRoots(const fs::path &Packages) {
  std::vector<fs::path> Roots = entriesNamed(Packages / "nvidia", "cu1");
  Roots.push_back(Packages / "nvidia");
  return Roots;
}

std::vector<fs::path> programFolders(const fs::path &Root) {
  std::vector<fs::path> Folders = componentsOf(Root);
  for (fs::path &Folder : Folders)
    Folder /= "bin";
  return Folders;
}

std::vector<fs::path> libraryFolders(const fs::path &Root) {
  std::vector<fs::path> Folders;
  for (const fs::path &Component : componentsOf(Root))
    for (const char *Folder :
         {"lib64", "lib", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu"})
      Folders.push_back(Component / Folder);
  return Folders;
}

fs::path findLibrary(const Toolkit &Kit, const std::string &Name) {
  std::vector<fs::path> Folders = libraryFolders(Kit.Root);
  // include/ may be a link into a tree that has the libraries too.
  for (const fs::path &Headers : Kit.IncludeDirs)
    Folders.push_back(Headers.parent_path() / "lib");
  for (const fs::path &Folder : Folders)
    if (auto Found = entriesNamed(Folder, "lib" + Name + ".so"); !Found.empty())
      return Found.front();
  return {};
}

/// Empty unless \p Root has the runtime's and the compiler's headers.
static std::optional<Toolkit> toolkitAt(const fs::path &Root) {
  std::error_code Error;
  Toolkit Kit{.Root = fs::canonical(Root, Error)};
  if (Error)
    return std::nullopt;
  std::vector<fs::path> Components = componentsOf(Kit.Root);
  fs::path Api = findIn(Components, "include/cuda_runtime_api.h");
  if (Api.empty() || findIn(Components, "include/crt/host_config.h").empty())
    return std::nullopt;
  std::optional<int> Number = parseNumber(
      numberAfter(readFile(Api).value_or(""), "#define CUDART_VERSION"));
  if (!Number)
    return std::nullopt;
  Kit.Release = Version::fromCudaNumber(*Number);

  for (const fs::path &Component : Components) {
    if (Components.size() > 1 && Component == Kit.Root)
      continue; // Conda's own include/ holds every other package.
    for (const char *Folder : {"include", "include/cccl"})
      if (isPresent(Component / Folder))
        Kit.IncludeDirs.push_back(fs::canonical(Component / Folder, Error));
  }
  Kit.Nvcc = findIn(programFolders(Kit.Root), "nvcc");
  Kit.Ptxas = findIn(programFolders(Kit.Root), "ptxas");
  return Kit;
}

ArchSet archsInHelp(std::string_view Help) {
  ArchSet Listed;
  for (const std::string &Word : split(Help, "'"))
    if (auto Target = Arch::parse(Word); Target && Word.starts_with("sm_"))
      Listed.insert(*Target);
  return Listed;
}

ArchSet Toolkit::archs() const {
  const fs::path &Program = Nvcc.empty() ? Ptxas : Nvcc;
  if (Release <= NewestTestedRelease || Program.empty())
    return archsOfRelease(Release);
  // Callers ask for each pass of each file.
  thread_local std::map<fs::path, ArchSet> Answers;
  auto [Listed, IsNew] = Answers.try_emplace(Program);
  if (IsNew)
    Listed->second = archsInHelp(run({{Program, "--help"}}).Output);
  return Listed->second.empty() ? archsOfRelease(Release) : Listed->second;
}

int Toolkit::buildNumber() const {
  if (Nvcc.empty())
    return 0;
  std::string Full = numberAfter(run({{Nvcc, "--version"}}).Output, ", V");
  return parseNumber(Full.substr(Full.rfind('.') + 1)).value_or(0);
}

bool Toolkit::hasHeader(const fs::path &Header) const {
  return std::ranges::any_of(IncludeDirs, [&](const fs::path &Dir) {
    if (Header.native().starts_with(Dir.native() + "/"))
      return true;
    // The folder may hold links to the headers, as Spack's and Nix's do.
    std::error_code Error;
    for (fs::path Above = Header; Above.has_relative_path();) {
      Above = Above.parent_path();
      if (fs::equivalent(Dir / Header.lexically_relative(Above), Header, Error))
        return true;
    }
    return false;
  });
}

std::vector<fs::path> toolkitCandidates() {
  std::vector<fs::path> Roots;
  for (const char *Name : {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"})
    if (std::string Root = environment(Name); !Root.empty())
      Roots.emplace_back(Root);
  for (const fs::path &Nvcc : findAllOnPath("nvcc")) {
    std::error_code Error;
    Roots.push_back(Nvcc.parent_path().parent_path());
    Roots.push_back(fs::canonical(Nvcc, Error).parent_path().parent_path());
  }
  // The `cuda` extra's wheels lie beside ours, and scripts/setup's in the
  // build.
  fs::path OwnPrefix = ownExecutable().parent_path().parent_path();
  std::vector<fs::path> Packages = sitePackages();
  Packages.insert(Packages.begin(),
                  {OwnPrefix.parent_path(), OwnPrefix / "cuda"});
  for (const fs::path &Folder : Packages)
    std::ranges::copy(wheelRoots(Folder), std::back_inserter(Roots));
  std::ranges::copy(pythonPrefixes(), std::back_inserter(Roots));
  Roots.insert(Roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  std::ranges::copy(entriesNamed("/usr/local", "cuda-"),
                    std::back_inserter(Roots));
  return Roots;
}

std::optional<Toolkit> findToolkit(const fs::path &Requested) {
  if (!Requested.empty())
    return toolkitAt(Requested);
  for (const fs::path &Root : toolkitCandidates())
    if (std::optional<Toolkit> Kit = toolkitAt(Root))
      return Kit;
  return std::nullopt;
}

std::string explainMissingToolkit(const fs::path &Requested) {
  std::string Cause = Requested.empty()
                          ? "no CUDA toolkit found"
                          : "no CUDA toolkit in '" + Requested.string() + "'";
  return Cause +
         " (looked for cuda_runtime_api.h and crt/host_config.h); name one "
         "with --cuda-path or CUDA_HOME, or get NVIDIA's packages with "
         "'pip install nvidia-cuda-nvcc nvidia-cuda-runtime nvidia-cuda-cccl "
         "nvidia-cuda-nvrtc nvidia-nvjitlink'";
}

} // namespace cudalint
