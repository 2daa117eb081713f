#include "runtime-check/compile/Flags.h"

#include "support/Refusal.h"
#include "support/Text.h"
#include "toolkit/NvccTargets.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

using enum NvccFlag::Kind;

bool Flags::isPassed(const NvccFlag &Flag) {
  return !Flag.choosesTargets() && Flag.Is != Language && Flag.Is != Output &&
         Flag.Is != LinkTimeOptimize &&
         !(Flag.Is == RelocatableDeviceCode && Flag.Value.empty());
}

Flags Flags::parse(const std::vector<std::string> &Words, const Toolkit &Kit,
                   std::vector<NvccFlag> Before,
                   const std::vector<NvccFlag> &After) {
  Flags Parsed;
  std::vector<NvccFlag> All = std::move(Before);
  for (const NvccFlag &Flag : readNvccFlags(Words)) {
    All.push_back(Flag);
    if (Flag.isPath())
      for (const std::string &Path : Flag.items())
        Parsed.Passed.push_back({Flag.Is, Flag.Name, Path});
    else if (isPassed(Flag))
      Parsed.Passed.push_back(Flag);
  }
  All.insert(All.end(), After.begin(), After.end());
  for (const NvccFlag &Flag : All) {
    if (std::string Name = Flag.targetName();
        (Flag.Is == Architecture || Flag.Is == GenerateCode) &&
        !Arch::parse(Name) && Name != "native" &&
        archsOfGroup(Name, Kit).empty())
      throw Refusal("unknown architecture '" + Name + "'");
    Parsed.DeviceOnly |= Flag.Is == DeviceOutput;
    // -dc and -dlto would also choose the output.
    if (Flag.Is == LinkTimeOptimize ||
        (Flag.Is == RelocatableDeviceCode && Flag.Value.empty() &&
         Flag.Written[0] != "-fno-gpu-rdc"))
      Parsed.Passed.push_back(
          {RelocatableDeviceCode, "-rdc", "true", {"-rdc=true"}});
  }
  Parsed.Targets = targetsOf(All, Kit).all();
  return Parsed;
}

std::vector<std::string> Flags::forNvcc() const {
  std::vector<std::string> Words;
  for (NvccFlag Flag : Passed) {
    if (Flag.isPath() && Flag.Value.find(',') != Flag.Value.npos)
      Flag.Value = '"' + Flag.Value + '"';
    if (Flag.isPath())
      Words.push_back(Flag.spelling());
    else
      Words.insert(Words.end(), Flag.Written.begin(), Flag.Written.end());
  }
  return Words;
}

/// Whether a word that the table lacks is for nvcc's host side or its reports.
static bool isForNvccAlone(const std::string &Word) {
  return std::set<std::string>{"-g", "--debug", "-shared", "--shared", "-t"}
             .contains(Word) ||
         Word.starts_with("-Werror") || Word.starts_with("--Werror") ||
         Word.starts_with("-t=") ||
         (Word.starts_with("-t") && parseNumber(Word.substr(2))) ||
         Word.starts_with("-L") || Word.starts_with("-X") ||
         Word.starts_with("-l");
}

// NVRTC splits no list, and takes no value from the next word.
std::vector<std::string> Flags::forNvrtc() const {
  std::vector<std::string> Words;
  bool LastWasKept = false;
  for (const NvccFlag &Flag : Passed) {
    size_t Count = Words.size();
    if (Flag.isMacro()) {
      for (const std::string &Macro : Flag.items())
        Words.push_back(Flag.Name + Macro);
    } else if (Flag.isPath() && Flag.Is != ForcedInclude) {
      Words.push_back("-I" + Flag.Value);
    } else if (std::set{ForcedInclude, Standard, RelocatableDeviceCode,
                        WholeProgram, DeviceDebug, DeviceOptimize, LineInfo,
                        CodeGeneration, OptionsFile}
                   .contains(Flag.Is)) {
      Words.push_back(Flag.spelling());
    } else if (Flag.Is == Other && !Flag.Written[0].starts_with('-')) {
      if (LastWasKept)
        Words.back() += "=" + Flag.Written[0];
    } else if (Flag.Is == Other && !isForNvccAlone(Flag.Written[0])) {
      Words.push_back(Flag.Written[0]);
    }
    LastWasKept = Flag.Is == Other && Words.size() > Count;
  }
  return Words;
}

void Flags::moveTo(const fs::path &Root, const fs::path &Copy) {
  for (NvccFlag &Flag : Passed) {
    if (!Flag.isPath())
      continue;
    fs::path Below =
        fs::weakly_canonical(fs::absolute(Flag.Value)).lexically_relative(Root);
    if (!Below.empty() && *Below.begin() != ".." && fs::exists(Copy / Below))
      Flag.Value = Copy / Below;
  }
}

} // namespace cudalint::runtime
