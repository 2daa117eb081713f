#include "toolkit/PythonEnvironment.h"

#include "support/Process.h"
#include "support/Text.h"

#include <algorithm>
#include <cstring>

namespace fs = std::filesystem;

namespace cudalint {

static void addFolder(std::vector<fs::path> &Folders, const fs::path &Folder) {
  std::error_code Error;
  if (fs::is_directory(Folder, Error) &&
      std::ranges::find(Folders, Folder) == Folders.end())
    Folders.push_back(Folder);
}

std::vector<fs::path> entriesNamed(const fs::path &Folder,
                                   std::string_view Prefix) {
  std::vector<fs::path> Entries;
  std::error_code Error;
  for (const auto &Entry : fs::directory_iterator(Folder, Error))
    if (Entry.path().filename().string().starts_with(Prefix))
      Entries.push_back(Entry.path());
  std::ranges::sort(Entries, [](const fs::path &A, const fs::path &B) {
    return strverscmp(A.c_str(), B.c_str()) > 0;
  });
  return Entries;
}

std::vector<fs::path> pythonPrefixes() {
  std::vector<fs::path> Prefixes;
  addFolder(Prefixes, environment("VIRTUAL_ENV"));
  addFolder(Prefixes, environment("CONDA_PREFIX"));
  for (const char *Name : {"python3", "python"})
    if (auto Found = findAllOnPath(Name); !Found.empty())
      addFolder(Prefixes, Found[0].parent_path().parent_path());
  return Prefixes;
}

std::vector<fs::path> sitePackages() {
  std::vector<fs::path> Folders;
  for (const std::string &Folder : split(environment("PYTHONPATH"), ":"))
    addFolder(Folders, Folder);

  std::vector<fs::path> Prefixes = pythonPrefixes();
  std::error_code Error;
  // A virtual environment sees nothing outside itself.
  if (!Prefixes.empty() && fs::exists(Prefixes[0] / "pyvenv.cfg", Error)) {
    Prefixes.resize(1);
  } else {
    addFolder(Prefixes, environment("HOME") + "/.local");
    addFolder(Prefixes, "/usr/local");
  }
  for (const fs::path &Prefix : Prefixes)
    for (const fs::path &Library : entriesNamed(Prefix / "lib", "python3"))
      for (const char *Name : {"site-packages", "dist-packages"})
        addFolder(Folders, Library / Name);
  return Folders;
}

} // namespace cudalint
