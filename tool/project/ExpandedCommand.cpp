#include "tool/project/ExpandedCommand.h"

#include "support/Text.h"
#include "toolkit/Quoting.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudalint {

/// Response files that one command may read, nested or side by side.
constexpr unsigned MaxResponseFiles = 64;

/// As GCC and Clang read an @FILE.
static std::vector<std::string> splitResponseFile(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

ExpandedCommand::FlagVector ExpandedCommand::open(const FlagVector &Flags,
                                                  StringRef Directory) {
  FlagVector Opened;
  auto Read = [&](const std::vector<std::string> &Words) {
    append_range(Opened, open(readNvccFlags(Words), Directory));
  };
  for (const NvccFlag &Flag : Flags) {
    if (StringRef Name = Flag.Written[0]; Name.consume_front("@"))
      Read(splitResponseFile(textOf(Name, Directory)));
    else if (Flag.Is != NvccFlag::OptionsFile)
      Opened.push_back(Flag);
    else
      for (const std::string &Path : Flag.items())
        Read(splitOptionsFile(textOf(Path, Directory)));
  }
  return Opened;
}

void ExpandedCommand::add(const FlagVector &Flags, StringRef Directory,
                          bool SplitsLists) {
  std::vector<std::string> ForHost, ForPreprocessor;
  for (const NvccFlag &Flag : open(Flags, Directory)) {
    if (Flag.Is == NvccFlag::HostOptions)
      append_range(ForHost, Flag.items());
    else if (Flag.Is == NvccFlag::PreprocessorOptions)
      append_range(ForPreprocessor, cudalint::split(Flag.Value, ","));
    else if (!Flag.isMacro() && !Flag.isPath())
      Own.push_back(Flag);
    else
      for (const std::string &Item :
           SplitsLists ? Flag.items() : std::vector{Flag.Value})
        Own.push_back(
            {Flag.Is, Flag.Name, locate(Flag, Item, Directory), Flag.Written});
  }
  append_range(Host, nested(ForHost, Directory));
  append_range(Late, nested(ForPreprocessor, Directory));
}

ExpandedCommand::FlagVector ExpandedCommand::nested(ArrayRef<std::string> Words,
                                                    StringRef Directory) {
  if (Words.empty())
    return {};
  ExpandedCommand Inner(Files);
  Inner.ResponseFiles = ResponseFiles;
  Inner.add(readNvccFlags(Words), Directory, /*SplitsLists=*/false);
  ResponseFiles = Inner.ResponseFiles;
  append_range(Inner.Own, Inner.Late);
  return Inner.Own;
}

std::string ExpandedCommand::locate(const NvccFlag &Flag,
                                    const std::string &Item,
                                    StringRef Directory) const {
  if (!Flag.isPath())
    return Item;
  std::string Path = resolvePath(StringRef(Item).trim('"'), Directory);
  // A forced header that is not there is searched for.
  return Flag.Is != NvccFlag::ForcedInclude || Files.sizeOf(Path) ? Path : Item;
}

std::string ExpandedCommand::textOf(StringRef Name, StringRef Directory) {
  std::string Path = resolvePath(Name, Directory);
  ResponseFiles.push_back(Path);
  if (ResponseFiles.size() > MaxResponseFiles)
    throw Refusal("response file '" + displayPath(Path) +
                  "' includes itself, or the command reads more than " +
                  std::to_string(MaxResponseFiles) + " of them");
  Expected<std::string> Text = Files.textOf(Path);
  if (!Text)
    throw Refusal(toString(Text.takeError()));
  return *Text;
}

} // namespace cudalint
