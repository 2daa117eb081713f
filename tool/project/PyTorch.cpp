#include "tool/project/PyTorch.h"

#include "tool/source/Paths.h"
#include "toolkit/PythonEnvironment.h"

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

} // namespace cudalint
