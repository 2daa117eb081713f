#include "runtime-check/compile/Compile.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace cudalint::runtime {

/// Whether \p Name is of the form of "cuInit", for \p Library "cu".
static bool isFunctionOf(std::string_view Library, std::string_view Name) {
  return Name.starts_with(Library) && Name.size() > Library.size() &&
         std::isupper(static_cast<unsigned char>(Name[Library.size()]));
}

/// Adds the strings of \p Object that could name the libraries' functions. A
/// name may be the tail of another: the assembler keeps `cuInit` inside
/// `checked_cuInit`.
static void collectNames(std::string_view Object,
                         std::set<std::string> &Names) {
  for (size_t End = Object.find('\0'); End != Object.npos;
       End = Object.find('\0', End + 1))
    for (size_t At = End; At-- > 0;) {
      if (unsigned char C = Object[At]; !std::isalnum(C) && C != '_')
        break;
      std::string_view Tail = Object.substr(At, End - At);
      for (const char *Library : {"cu", "nvrtc", "nvJitLink"})
        if (isFunctionOf(Library, Tail))
          Names.emplace(Tail);
    }
}

/// A machine without a GPU has no libcuda.so to link with, and NVIDIA's Python
/// packages have no stand-in for it. This one is never run.
static void makeDriverStandIn(const Toolkit &Kit,
                              const std::set<std::string> &Names,
                              const TemporaryFolder &Folder) {
  std::string Text;
  for (const std::string &Name : Names)
    if (isFunctionOf("cu", Name))
      Text += "void " + Name + "(void) {}\n";
  saveBytes(Folder / "driver.c", Text);
  Build Library =
      runCompiler({Kit.Nvcc, "-shared", "--no-device-link", "-cudart=none",
                   "-cudadevrt=none", "-Xcompiler=-fPIC",
                   "-Xlinker=-soname=libcuda.so.1", Folder / "driver.c"},
                  Folder / "libcuda.so");
  if (!Library.succeeded())
    throw Refusal("cannot link a shared library: " + Library.Log);
}

static void addLibraries(const Toolkit &Kit, const std::set<std::string> &Names,
                         std::vector<std::string> &Words) {
  Words.emplace_back("-lcuda");
  if (fs::path Runtime = findLibrary(Kit, "cudart"); !Runtime.empty())
    Words.push_back("-L" + Runtime.parent_path().string());
  for (std::string Stem : {"nvrtc", "nvJitLink"}) {
    fs::path Library = findLibrary(Kit, Stem);
    if (!Library.empty() && std::ranges::any_of(Names, [&](const auto &Name) {
          return isFunctionOf(Stem, Name);
        }))
      Words.insert(Words.end(), {"-L" + Library.parent_path().string(),
                                 "-l:" + Library.filename().string()});
  }
}

Compiled compileProgram(const Toolkit &Kit, const CompileJob &Job) {
  TemporaryFolder Folder;
  std::vector<std::string> Nvcc = Job.Options.forNvcc();
  Nvcc.insert(Nvcc.begin(), {Kit.Nvcc, "-L" + (Folder / "").string()});
  for (Arch Target : Job.Options.Targets)
    Nvcc.push_back("-gencode=arch=" + Target.virtualName() + ",code=[" +
                   Target.name() + "," + Target.virtualName() + "]");

  std::vector<std::string> Link = Nvcc;
  std::set<std::string> Names;
  for (const fs::path &Source : Job.Sources) {
    std::vector<std::string> Compile = Nvcc;
    Compile.insert(Compile.end(), {"-c", Source});
    Link.push_back(Folder / (std::to_string(Link.size()) + ".o"));
    Build Object = runCompiler(Compile, Link.back());
    if (!Object.succeeded())
      return {.Program = Object};
    collectNames(Object.Image, Names);
  }
  makeDriverStandIn(Kit, Names, Folder);
  addLibraries(Kit, Names, Link);
  return {.Program = runCompiler(Link, Folder / "program")};
}

} // namespace cudalint::runtime
