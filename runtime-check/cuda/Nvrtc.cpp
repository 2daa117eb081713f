#include "runtime-check/cuda/Nvrtc.h"

#include "toolkit/PythonEnvironment.h"
#include "toolkit/Releases.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

Nvrtc Nvrtc::open(const fs::path &File) {
  Nvrtc Opened{{File, "cannot load NVRTC"}};
  // NVRTC opens its built-ins by name alone, and not every build of it looks in
  // its own folder.
  for (const fs::path &Builtins :
       entriesNamed(File.parent_path(),
                    "libnvrtc-builtins.so." + Opened.version().str()))
    dlopen(Builtins.c_str(), RTLD_NOW | RTLD_LOCAL);
  return Opened;
}

Version Nvrtc::version() const {
  Version Release;
  GetVersion(&Release.Major, &Release.Minor);
  return Release;
}

ArchSet Nvrtc::archs() const {
  if (!CountArchs || !GetArchs)
    return archsOfRelease(version());
  int Count = 0;
  CountArchs(&Count);
  std::vector<int> Numbers(Count);
  GetArchs(Numbers.data());
  ArchSet Archs;
  for (int Number : Numbers)
    Archs.insert({Number});
  return Archs;
}

NvrtcOutput Nvrtc::compile(const NvrtcInput &Input) const {
  void *Program = nullptr;
  if (Create(&Program, Input.Text.c_str(), Input.Name.c_str(), 0, nullptr,
             nullptr))
    throw Refusal("NVRTC cannot create a program");
  for (const std::string &Instance : Input.Instances)
    AddName(Program, Instance.c_str());
  std::vector<const char *> Options(Input.Options.size());
  for (size_t I = 0; I < Options.size(); ++I)
    Options[I] = Input.Options[I].c_str();
  bool Compiled = Compile(Program, Options.size(), Options.data()) == 0;

  auto Fetch = [&](auto GetSize, auto GetText) {
    size_t Size = 0;
    GetSize(Program, &Size);
    std::vector<char> Text(Size + 1);
    GetText(Program, Text.data());
    return std::string(Text.data());
  };
  NvrtcOutput Output{Compiled ? Fetch(GetPtxSize, GetPtx) : "",
                     Fetch(GetLogSize, GetLog)};
  Destroy(&Program);
  return Output;
}

} // namespace cudalint::runtime
