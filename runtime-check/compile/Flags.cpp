#include "runtime-check/compile/Flags.h"

#include "support/Refusal.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

using enum NvccFlag::Kind;

static bool isPath(const NvccFlag &Flag) {
  return Flag.Is == Include || Flag.Is == LibraryInclude ||
         Flag.Is == ForcedInclude;
}

Flags Flags::parse(const std::vector<std::string> &Words) {
  Flags Parsed;
  for (NvccFlag &Flag : readNvccFlags(Words)) {
    if (Flag.Is == Architecture || Flag.Is == GenerateCode) {
      std::string Name = Flag.targetName();
      if (std::optional<Arch> Target = Arch::parse(Name))
        Parsed.Targets.insert(*Target);
      else if (Name != "native" && !Name.starts_with("all"))
        throw Refusal("unknown architecture '" + Name + "'");
    } else if (isPath(Flag)) {
      for (std::string &Path : splitNvccList(Flag.Value)) {
        std::erase(Path, '"');
        Parsed.Passed.push_back({Flag.Is, Flag.Name, Path});
      }
    } else if (Flag.Is == RelocatableDeviceCode && Flag.Value.empty()) {
      // -dc would also choose the output.
      Parsed.Passed.push_back({.Written = {"-rdc=true"}});
    } else if (Flag.Is != Code && Flag.Is != Language && Flag.Is != Output) {
      Parsed.Passed.push_back(std::move(Flag));
    }
  }
  return Parsed;
}

/// NVRTC takes no value from the next word, so these are joined to theirs.
static void addWords(const NvccFlag &Flag, std::vector<std::string> &Words) {
  if (isPath(Flag) || std::set{Define, Undefine, Standard, HostOptions,
                               PtxasOptions, LinkerOptions}
                          .contains(Flag.Is))
    Words.push_back(Flag.spelling());
  else
    Words.insert(Words.end(), Flag.Written.begin(), Flag.Written.end());
}

std::vector<std::string> Flags::forNvcc() const {
  std::vector<std::string> Words;
  for (NvccFlag Flag : Passed) {
    if (isPath(Flag) && Flag.Value.find(',') != Flag.Value.npos)
      Flag.Value = '"' + Flag.Value + '"';
    addWords(Flag, Words);
  }
  return Words;
}

std::vector<std::string> Flags::forNvrtc() const {
  std::vector<std::string> Words;
  for (const NvccFlag &Flag : Passed)
    if (Flag.Is == LibraryInclude)
      Words.push_back("-I" + Flag.Value);
    else if (Flag.Is != RelaxedConstexpr && Flag.Is != ExtendedLambda)
      addWords(Flag, Words);
  std::erase_if(Words, [](const std::string &Word) {
    return Word.starts_with("-X") || Word.starts_with("-O");
  });
  // Only nvcc splits values at commas.
  for (std::string &Word : Words)
    for (size_t At = 0; (At = Word.find("\\,", At)) != Word.npos;)
      Word.erase(At, 1);
  return Words;
}

void Flags::moveTo(const fs::path &Root, const fs::path &Copy) {
  for (NvccFlag &Flag : Passed) {
    if (!isPath(Flag))
      continue;
    fs::path Below =
        fs::weakly_canonical(fs::absolute(Flag.Value)).lexically_relative(Root);
    if (!Below.empty() && *Below.begin() != ".." && fs::exists(Copy / Below))
      Flag.Value = Copy / Below;
  }
}

} // namespace cudalint::runtime
