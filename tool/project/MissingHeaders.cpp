#include "tool/project/MissingHeaders.h"

#include "support/Files.h"
#include "support/Text.h"
#include "tool/project/Discovery.h"
#include "tool/project/PyTorch.h"
#include "tool/source/Paths.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// The start of a header's name, and what to install for it.
constexpr std::pair<StringLiteral, StringLiteral> Packages[] = {
    {"cublas", "cuBLAS, a part of the toolkit"},
    {"cufft", "cuFFT, a part of the toolkit"},
    {"curand", "cuRAND, a part of the toolkit"},
    {"cusolver", "cuSOLVER, a part of the toolkit"},
    {"cusparse", "cuSPARSE, a part of the toolkit"},
    {"npp", "NPP, a part of the toolkit"},
    {"nvjpeg", "nvJPEG, a part of the toolkit"},
    {"nvml.h", "NVML, a part of the toolkit"},
    {"nvtx3/", "NVTX, a part of the toolkit"},
    {"cupti", "CUPTI, a part of the toolkit"},
    {"cuda_profiler_api.h", "the profiler API, a part of the toolkit"},
    {"cudnn", "cuDNN"},
    {"nccl", "NCCL"},
    {"nvshmem", "NVSHMEM"},
    {"cutensor", "cuTENSOR"},
    {"NvInfer", "TensorRT"},
    {"optix", "OptiX"},
    {"cutlass/", "CUTLASS"},
    {"cute/", "CUTLASS"},
    {"mpi.h", "MPI"},
    {"Python.h", "Python's development files"},
    {"pybind11/", "pybind11"},
    {"numpy/", "NumPy"},
    {"cupy/", "CuPy"},
    {"pycuda-", "PyCUDA"},
    {"gtest/", "GoogleTest"},
    {"boost/", "Boost"},
    {"Eigen/", "Eigen"},
    {"fmt/", "fmt"},
    {"opencv2/", "OpenCV"},
    {"GL/", "OpenGL's development files"}};

/// The submodules that are not checked out, as paths from \p Root.
static std::vector<std::string> emptySubmodules(const std::string &Root) {
  std::vector<std::string> Empty;
  for (StringRef Line :
       cudalint::split(readFile(Root + "/.gitmodules").value_or(""), "\r\n"))
    if (auto [Key, Path] = Line.split('=');
        Key.trim() == "path" &&
        entriesNamed(Root + "/" + Path.trim().str(), "").empty())
      Empty.push_back(Path.trim().str());
  return Empty;
}

static bool isNamedBy(StringRef Submodule, StringRef Header) {
  std::string Name = sys::path::filename(Submodule).lower();
  return any_of(cudalint::split(Header.lower(), "/."), [&](StringRef Part) {
    return Part == Name || (Part == "cute" && Name == "cutlass") ||
           (Part == "gtest" && Name == "googletest");
  });
}

static std::string templateOf(StringRef Header, const std::string &Root) {
  std::string Name = sys::path::filename(Header).str(),
              Stem = sys::path::stem(Header).str();
  const std::set<std::string> Names{Name + ".in", Name + ".cmake",
                                    Name + ".cmake.in", Name + ".cmakein",
                                    Stem + ".in" + Name.substr(Stem.size())};
  std::vector<std::string> Found = listFiles(
      Root,
      [&](StringRef Path) {
        return Names.contains(sys::path::filename(Path).str());
      },
      isBuildFolder);
  return Found.empty() ? "" : displayPath(Found.front());
}

static std::string remedyFor(StringRef Header, const Unit &File) {
  auto Checkout = [](const std::string &Submodules) {
    return "run 'git submodule update --init " + Submodules + "'";
  };
  std::vector<std::string> Empty = emptySubmodules(File.Root);
  for (const std::string &Submodule : Empty)
    if (isNamedBy(Submodule, Header))
      return "the submodule " + Submodule +
             " is not checked out: " + Checkout(Submodule);
  if (isPyTorchHeader(Header))
    return pyTorchIncludeDirs().empty()
               ? "activate a Python environment that has PyTorch"
               : "the active PyTorch lacks it: install the release and the "
                 "CUDA build that the project needs";
  if (std::string Template = templateOf(Header, File.Root); !Template.empty())
    return "the build generates it from " + Template +
           ": configure the project, and give its compilation database with -p";
  for (auto [Start, Package] : Packages)
    if (Header.starts_with(Start))
      return ("install " + Package + ", or give its folder with -- -I").str();
  if (File.Compiler.IsNvrtc && !Header.contains('/') &&
      (!Header.contains('.') || hasAnyOf("/usr/include", {Header})))
    return "NVRTC has no standard library: use <cuda/std/...>, or give it the "
           "header";
  std::string General =
      "give a compilation database with -p, or its folder with -- -I";
  if (Empty.empty())
    return General;
  return "a submodule that is not checked out may hold it: " +
         Checkout(llvm::join(Empty, " ")) + ", or " + General;
}

std::string explainMissingHeader(StringRef Header, const Unit &File) {
  return ("header '" + Header + "' was not found; " + remedyFor(Header, File))
      .str();
}

} // namespace cudalint
