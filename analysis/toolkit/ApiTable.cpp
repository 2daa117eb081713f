#include "analysis/toolkit/ApiTable.h"

#include "support/Text.h"

#include "Embedded.inc"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

StringRef ApiEntry::versionMacro() const {
  bool IsDrivers = Key.starts_with("CU")
                       ? !Key.starts_with("CUB") &&
                             !Key.starts_with("CUDART") &&
                             !Key.starts_with("CUFFT")
                       : Key.starts_with("nvrtc") || Key.starts_with("NVRTC") ||
                             (Key.starts_with("cu") && isUpper(Key[2]));
  return IsDrivers ? "CUDA_VERSION" : "CUDART_VERSION";
}

const ApiTable &ApiTable::get() {
  static const ApiTable Table(ApiTableText);
  return Table;
}

/// "xx.." has the two oldest of four releases.
static ReleaseMask readMask(StringRef Columns) {
  ReleaseMask Mask = 0;
  for (char Column : reverse(Columns))
    Mask = Mask << 1 | (Column == 'x');
  return Mask;
}

ApiTable::ApiTable(StringRef Text) {
  for (StringRef Line : llvm::split(Text, '\n')) {
    SmallVector<StringRef, 4> Words;
    Line.split(Words, ' ');
    if (Words[0] == "release") {
      for (StringRef Release : drop_begin(Words))
        Releases.push_back(*Version::parse(Release));
    } else if (Words[0] == "value") {
      for (auto [Release, Word] : zip(Releases, drop_begin(Words, 2)))
        if (std::optional<int> Value = parseNumber(Word))
          Values[Words[1]][Release] = *Value;
    } else if (Words[0] == "name") {
      ApiEntry &Entry = Entries[Words[2]] = {Words[2], readMask(Words[1])};
      ByName[Entry.name()].push_back(&Entry);
    } else if (Words[0] == "call") {
      Entries[Words[2]].Shapes.emplace_back(Words[3], readMask(Words[1]));
    }
  }
}

ReleaseMask ApiTable::nearest(Version Release) const {
  return std::bit_floor(where([&](Version Known) { return Known <= Release; }) |
                        1);
}

ReleaseMask ApiTable::supported(std::optional<Version> Min,
                                std::optional<Version> Max,
                                Version Installed) const {
  Version Last = Max.value_or(std::max(Releases.back(), Installed));
  Version First = Min.value_or(std::min(Installed, Last));
  // A release after the table's newest is taken to be like that one.
  First = std::min(First, Releases.back());
  return where([&](Version Known) { return First <= Known && Known <= Last; });
}

std::vector<Version> ApiTable::releases(ReleaseMask Mask) const {
  std::vector<Version> Found;
  for (auto [Index, Release] : enumerate(Releases))
    if (Mask >> Index & 1)
      Found.push_back(Release);
  return Found;
}

std::string ApiTable::describe(ReleaseMask Mask) const {
  std::vector<std::string> Runs;
  for (size_t I = 0; I < Releases.size(); ++I) {
    if (!(Mask >> I & 1))
      continue;
    size_t First = I;
    while (I + 1 < Releases.size() && Mask >> (I + 1) & 1)
      ++I;
    Runs.push_back(Releases[First].str() +
                   (I > First ? " to " + Releases[I].str() : ""));
  }
  return "CUDA " + joinAsProse(Runs);
}

const ApiEntry *ApiTable::find(StringRef Key) const {
  auto Found = Entries.find(Key);
  return Found == Entries.end() ? nullptr : &Found->second;
}

ArrayRef<const ApiEntry *> ApiTable::named(StringRef Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<const ApiEntry *>() : Found->second;
}

std::optional<int> ApiTable::valueOf(StringRef Macro, Version Release) const {
  auto Found = Values.find(Macro);
  if (Found == Values.end() || !Found->second.contains(Release))
    return std::nullopt;
  return Found->second.at(Release);
}

} // namespace cudalint
