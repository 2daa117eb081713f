#include "runtime-check/doctor/Search.h"

#include "support/Process.h"
#include "support/Text.h"
#include "toolkit/PythonEnvironment.h"
#include "toolkit/Toolkit.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

using enum Compiler::Kind;

constexpr const char *TritonsNewerPtxas = "ptxas-blackwell";

/// libnvrtc.so.12, or a wheel's private copy: libnvrtc-672ee683.so.11.2.
bool isNvrtc(const fs::path &File) {
  std::string Name = File.filename();
  return Name.starts_with("libnvrtc.so") ||
         (Name.starts_with("libnvrtc-") &&
          !Name.starts_with("libnvrtc-builtins") &&
          Name.find(".so") != Name.npos);
}

/// The libraries of this processor's word size, in the loader's order.
std::vector<fs::path> librariesInLoaderCache() {
  std::vector<fs::path> Files;
  for (const std::string &Line :
       split(run({{"/sbin/ldconfig", "-p"}}).Output, "\n"))
    if (size_t At = Line.find(" => "); At != Line.npos && Line.find("64") < At)
      Files.emplace_back(Line.substr(At + 4));
  return Files;
}

/// Where a compiler lies, and the look-up that would try it there, if any.
struct Place {
  std::string Name, User;
};
const Place Elsewhere{"an installed toolkit"};

struct Search {
  std::vector<Compiler> Found;
  /// The look-ups that have their winner.
  std::set<std::tuple<Compiler::Kind, std::string, bool>> Won;

  /// Places must come in the order in which their user tries them.
  void add(Compiler::Kind Is, const fs::path &File, const Place &Where) {
    std::error_code Error;
    if (!(Is == Nvrtc ? isNvrtc(File) && fs::is_regular_file(File, Error)
                      : isExecutable(File)))
      return;
    auto Known = std::ranges::find_if(Found, [&](const Compiler &Tool) {
      return Tool.Is == Is && fs::equivalent(Tool.Path, File, Error);
    });
    bool IsNew = Known == Found.end();
    Compiler &Tool = IsNew ? Found.emplace_back(Compiler{
                                 Is, fs::absolute(File).lexically_normal()})
                           : *Known;
    if ((IsNew || Where.Name != Elsewhere.Name) &&
        !std::ranges::count(Tool.FoundIn, Where.Name))
      Tool.FoundIn.push_back(Where.Name);
    // Triton looks for each of its two assemblers by its own name.
    bool IsNewer =
        Where.User == user::Triton && File.filename() == TritonsNewerPtxas;
    if (!Where.User.empty() && Won.emplace(Is, Where.User, IsNewer).second)
      Tool.UsedBy.push_back(Where.User);
  }

  void addPrograms(const fs::path &Folder, const Place &Where) {
    add(Nvcc, Folder / "nvcc", Where);
    add(Ptxas, Folder / "ptxas", Where);
  }

  void addLibraries(const fs::path &Folder, const Place &Where) {
    for (const fs::path &File : entriesNamed(Folder, "libnvrtc"))
      add(Nvrtc, File, Where);
  }

  /// An installation, or the `nvidia` folder of CUDA 11's and 12's wheels.
  void addToolkit(const fs::path &Root, const Place &Where) {
    for (const fs::path &Folder : programFolders(Root))
      addPrograms(Folder, Where);
    for (const fs::path &Folder : libraryFolders(Root))
      addLibraries(Folder, Where);
  }

  void addEnvironment() {
    for (const std::string &Folder : split(environment("PATH"), ":"))
      addPrograms(Folder, {"PATH", user::Path});
    for (const std::string &Folder :
         split(environment("LD_LIBRARY_PATH"), ":;"))
      addLibraries(Folder, {"LD_LIBRARY_PATH", user::Loader});
    for (const fs::path &File : librariesInLoaderCache())
      add(Nvrtc, File, {"the loader's cache", user::Loader});
    for (const auto &[Name, Root] : toolkitVariables())
      addToolkit(Root, {Name, Name});
    add(Nvcc, environment("CUDACXX"), {"CUDACXX", "CMake"});
    add(Ptxas, environment("TRITON_PTXAS_PATH"),
        {"TRITON_PTXAS_PATH", user::Triton});
  }

  void addPython() {
    for (const fs::path &Packages : sitePackages()) {
      Place Wheels{"the Python environment", user::Python};
      addLibraries(Packages / "torch/lib", Wheels);
      for (const fs::path &Root : wheelRoots(Packages))
        addToolkit(Root, Wheels);
      for (const char *Folder : {"backends/nvidia/bin", "third_party/cuda/bin"})
        for (const char *Name : {"ptxas", TritonsNewerPtxas})
          add(Ptxas, Packages / "triton" / Folder / Name,
              {"Triton's package", user::Triton});
    }
    if (std::string Prefix = environment("CONDA_PREFIX"); !Prefix.empty())
      addToolkit(Prefix, {"the conda environment", user::Python});
  }
};

} // namespace

std::map<std::string, std::string> toolkitVariables() {
  std::map<std::string, std::string> Set;
  for (const char *Name : {"CUDA_HOME", "CUDA_PATH"})
    if (std::string Root = environment(Name); !Root.empty())
      Set[Name] = Root;
  return Set;
}

std::vector<Compiler> findCompilers(const fs::path &CudaPath) {
  Search All;
  if (!CudaPath.empty()) {
    All.addToolkit(CudaPath, {"--cuda-path", "--cuda-path"});
    if (All.Found.empty())
      throw Refusal("no nvcc, ptxas or NVRTC in '" + CudaPath.string() + "'");
  }
  All.addEnvironment();
  All.addPython();
  for (const fs::path &Root : toolkitCandidates())
    All.addToolkit(Root, Elsewhere);
  std::vector<Compiler> ByKind;
  for (Compiler::Kind Is : {Nvcc, Ptxas, Nvrtc})
    std::ranges::copy_if(All.Found, std::back_inserter(ByKind),
                         [&](const Compiler &Tool) { return Tool.Is == Is; });
  return ByKind;
}

void chooseTritonsPtxas(Machine &Here) {
  auto IsNewer = [](const Compiler &Tool) {
    return fs::path(Tool.Path).filename() == TritonsNewerPtxas;
  };
  if (std::ranges::none_of(Here.Compilers, IsNewer))
    return;
  ArchSet Gpus = Here.gpuArchs();
  bool NeedsNewer = !Gpus.empty() && Gpus.rbegin()->Number >= 100;
  bool NeedsPlain = Gpus.empty() || Gpus.begin()->Number < 100;
  for (Compiler &Tool : Here.Compilers)
    if (!(IsNewer(Tool) ? NeedsNewer : NeedsPlain))
      std::erase(Tool.UsedBy, user::Triton);
}

} // namespace cudalint::runtime
