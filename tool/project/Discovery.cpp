#include "tool/project/Discovery.h"

#include "support/Text.h"
#include "tool/source/FileSystem.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cudalint {

FileKind kindOf(StringRef Path) {
  StringRef Extension = sys::path::extension(Path);
  return StringSwitch<FileKind>(Extension == ".C" ? ".cpp" : Extension.lower())
      .Case(".cu", FileKind::CudaSource)
      .Cases({".cpp", ".cc", ".cxx", ".c++"}, FileKind::CxxSource)
      .Case(".c", FileKind::CSource)
      .Cases({".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl", ".ipp", ".tpp"},
             FileKind::Header)
      .Case(".ptx", FileKind::Ptx)
      .Cases({".py", ".ipynb"}, FileKind::Python)
      .Default(FileKind::Other);
}

bool mayHaveKernels(StringRef Path, const FileSystem &Files) {
  if (!Files.sizeOf(Path))
    return false;
  auto Text = Files.virtualFiles()->getBufferForFile(Path);
  return !Text ||
         any_of(ArrayRef<StringRef>{"__global__", "__device__", "load_inline",
                                    "RawKernel", "RawModule", "SourceModule",
                                    "nvrtcCreateProgram", "cuda.core",
                                    "compile_with_cache"},
                [&](StringRef Word) {
                  return (*Text)->getBuffer().contains(Word);
                });
}

bool isCudaByName(StringRef Path) {
  return kindOf(Path) == FileKind::CudaSource ||
         Path.ends_with_insensitive(".cuh");
}

bool isVendored(StringRef Path, StringRef Root) {
  if (isWithin(Path, Root)) {
    // A submodule's .git is a file that points into its parent's.
    for (StringRef Folder = Path; Folder.size() > Root.size();
         Folder = sys::path::parent_path(Folder))
      if (sys::fs::is_regular_file(Folder + "/.git"))
        return true;
    Path = Path.drop_front(Root.size());
  }
  return std::any_of(
      sys::path::begin(Path), sys::path::end(Path), [](StringRef Name) {
        return is_contained({"third_party", "third-party", "thirdparty",
                             "3rdparty", "3rd_party", "vendor", "vendored",
                             "external", "extern", "_deps", "node_modules",
                             "site-packages", "dist-packages"},
                            Name.lower());
      });
}

bool isVendoredFor(StringRef User, StringRef Path, StringRef Root) {
  StringRef Shared = User;
  while (Shared.size() > Root.size() && !isWithin(Path, Shared))
    Shared = sys::path::parent_path(Shared);
  // What they share may be the folder of all vendored code.
  return isVendored(Path, Shared.size() > Root.size()
                              ? sys::path::parent_path(Shared)
                              : Root);
}

bool isBuildFolder(StringRef Folder) {
  StringRef Name = sys::path::filename(Folder);
  return Name == "build" || Name == "CMakeFiles" ||
         (hasAnyOf(Folder, {"CMakeCache.txt", "build.ninja"}) &&
          !hasAnyOf(Folder, {"CMakeLists.txt"}));
}

static void collect(const std::string &Folder, PathFilter Wanted,
                    PathFilter Skip, std::vector<std::string> &Files) {
  std::error_code Error;
  for (sys::fs::directory_iterator Entry(Folder, Error, false), End;
       Entry != End && !Error; Entry.increment(Error)) {
    const std::string &Path = Entry->path();
    if (sys::path::filename(Path).starts_with("."))
      continue;
    if (Entry->type() == sys::fs::file_type::directory_file) {
      if (!Skip(Path) && !hasAnyOf(Path, {"pyvenv.cfg", "conda-meta"}))
        collect(Path, Wanted, Skip, Files);
    } else if (Wanted(Path) && !sys::fs::is_directory(Path)) {
      Files.push_back(Path);
    }
  }
  if (Error)
    Files.push_back(Folder);
}

std::vector<std::string> listFiles(StringRef Folder, PathFilter Wanted,
                                   PathFilter Skip) {
  std::vector<std::string> Files;
  collect(Folder.str(), Wanted, Skip, Files);
  sort(Files);
  return Files;
}

std::string projectRoot(StringRef Path) {
  StringRef Folder =
      sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
  if (std::string Repository = findUpwards(Folder, ".git"); !Repository.empty())
    return Repository;

  // Searching these for headers would be slow, and find other projects'.
  auto IsTooWide = [](StringRef Candidate) {
    return is_contained({"", "/", "/tmp", "/home"}, Candidate) ||
           Candidate == environment("HOME");
  };
  std::string WorkingDirectory = resolvePath(".");
  StringRef Root = Folder;
  for (StringRef Above = Folder; !IsTooWide(Above);
       Above = sys::path::parent_path(Above))
    if (Above == WorkingDirectory ||
        hasAnyOf(Above, {"CMakeLists.txt", "Makefile", "setup.py",
                         "pyproject.toml", "compile_commands.json",
                         "build/compile_commands.json", ".cudalint.yaml"}) ||
        (Above == sys::path::parent_path(Folder) &&
         hasAnyOf(Above, {"include"})))
      Root = Above;
  return Root.str();
}

} // namespace cudalint
