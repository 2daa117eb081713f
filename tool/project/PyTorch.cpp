#include "tool/project/PyTorch.h"

#include "tool/source/Paths.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/ADT/StringSwitch.h"

namespace cudalint {

using Path = std::filesystem::path;

static std::optional<Path> pythonHeaders() {
  std::vector<Path> Prefixes = pythonPrefixes();
  // A virtual environment's interpreter is a link into the real installation.
  for (const Path &Prefix : pythonPrefixes())
    Prefixes.push_back(Path(resolvePath("bin/python3", Prefix.string()))
                           .parent_path()
                           .parent_path());
  for (const Path &Prefix : Prefixes)
    for (const Path &Folder : entriesNamed(Prefix / "include", "python3"))
      if (hasAnyOf(Folder.string(), {"Python.h"}))
        return Folder;
  return std::nullopt;
}

std::vector<std::string> pyTorchIncludeDirs() {
  std::vector<Path> Candidates;
  for (const Path &Packages : sitePackages())
    Candidates.push_back(Packages / "torch/include");
  for (const Path &Prefix : pythonPrefixes())
    Candidates.push_back(Prefix / "include"); // Conda's libtorch.
  for (const Path &Folder : Candidates) {
    if (!hasAnyOf(Folder.string(), {"ATen", "c10", "torch"}))
      continue;
    std::vector<std::string> Folders{Folder, Folder / "torch/csrc/api/include"};
    if (std::optional<Path> Python = pythonHeaders())
      Folders.push_back(*Python);
    return Folders;
  }
  return {};
}

llvm::StringRef archsOfPyTorchName(llvm::StringRef Name) {
  // As _get_cuda_arch_flags in torch/utils/cpp_extension.py has them.
  return llvm::StringSwitch<llvm::StringRef>(Name)
      .Case("Kepler", "35")
      .Case("Kepler+Tesla", "37")
      .Case("Maxwell", "50 52")
      .Case("Maxwell+Tegra", "53")
      .Case("Pascal", "60 61")
      .Case("Volta", "70")
      .Case("Volta+Tegra", "72")
      .Case("Turing", "75")
      .Case("Ampere", "80 86")
      .Case("Ampere+Tegra", "87")
      .Case("Ada", "89")
      .Case("Hopper", "90")
      .Case("Blackwell", "100 103 120 121")
      .Case("Blackwell+Tegra", "110")
      .Case("Rubin", "107")
      .Default("");
}

} // namespace cudalint
