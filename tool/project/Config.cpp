#include "tool/project/Config.h"

#include "checks/Catalogue.h"
#include "support/Text.h"
#include "tool/project/NvccCommand.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

#include <fnmatch.h>

using namespace llvm;

namespace cudalint {

constexpr size_t MaxConfigBytes = 1 << 20;
constexpr StringLiteral FormatVersion = "1";

class ConfigReader {
public:
  ConfigReader(StringRef Path, const Toolkit &Kit) : Path(Path), Kit(Kit) {
    Result.Folder = sys::path::parent_path(Path);
    Sources.setDiagHandler(
        [](const SMDiagnostic &Problem, void *Reader) {
          static_cast<ConfigReader *>(Reader)->refuse(Problem.getLineNo(),
                                                      Problem.getMessage());
        },
        this);
  }

  Expected<Config> read(StringRef Text) {
    yaml::Stream Stream(Text, Sources);
    yaml::Node *Root = Stream.begin()->getRoot();
    if (Root && !isa<yaml::NullNode>(Root))
      readMapping(*Root, Result.Defaults, {"version", "excludes", "overrides"},
                  [&](StringRef Key, yaml::Node &Value) {
                    if (Key == "excludes")
                      Result.Excludes = list(Value);
                    else if (Key == "overrides")
                      readOverrides(Value);
                    else if (scalar(Value) != FormatVersion)
                      refuse(Value, "this cudalint reads version " +
                                        FormatVersion + " only; upgrade it");
                  });
    if (Problem)
      return failure(*Problem);
    return std::move(Result);
  }

private:
  void refuse(unsigned Line, const Twine &Cause) {
    if (!Problem)
      Problem = (displayPath(Path) + ":" + Twine(Line) + ": " + Cause).str();
  }
  void refuse(const yaml::Node &At, const Twine &Cause) {
    refuse(Sources.FindLineNumber(At.getSourceRange().Start), Cause);
  }
  template <class T> T take(const yaml::Node &At, Expected<T> Parsed) {
    if (!Parsed)
      refuse(At, toString(Parsed.takeError()));
    return Parsed ? std::move(*Parsed) : T();
  }

  std::string scalar(yaml::Node &Node) {
    SmallString<64> Storage;
    if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node))
      return Scalar->getValue(Storage).str();
    if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node))
      return Block->getValue().str();
    refuse(Node, isa<yaml::AliasNode>(Node)
                     ? "put quotes around a value that begins with '*'"
                     : "expected a single value");
    return "";
  }

  /// A list, or a single value as a list of one.
  std::vector<std::string> list(yaml::Node &Node) {
    std::vector<std::string> Items;
    if (auto *Sequence = dyn_cast<yaml::SequenceNode>(&Node)) {
      for (auto Item = Sequence->begin(); Item != Sequence->end(); ++Item)
        if (Items.push_back(scalar(*Item)); Problem)
          break;
    } else if (!isa<yaml::NullNode>(Node)) {
      Items.push_back(scalar(Node));
    }
    return Items;
  }

  void readMapping(yaml::Node &Node, FileSettings &Settings,
                   std::vector<std::string> OwnKeys,
                   function_ref<void(StringRef, yaml::Node &)> ReadOwn) {
    auto *Mapping = dyn_cast<yaml::MappingNode>(&Node);
    if (!Mapping)
      return refuse(Node, "expected 'key: value' pairs");
    std::set<std::string> Seen;
    for (yaml::KeyValueNode &Pair : *Mapping) {
      std::string Key = Pair.getKey() ? scalar(*Pair.getKey()) : "";
      if (Problem || !Pair.getValue())
        return;
      if (!Seen.insert(Key).second)
        refuse(*Pair.getKey(), "'" + Key + "' is given twice");
      else if (is_contained(OwnKeys, Key))
        ReadOwn(Key, *Pair.getValue());
      else if (!readSetting(Key, *Pair.getValue(), Settings)) {
        append_values(OwnKeys, "checks", "architectures", "include-paths",
                      "defines", "flags", "dialect", "prelude", "min-cuda",
                      "max-cuda");
        refuse(*Pair.getKey(), "unknown key '" + Key +
                                   "'; the nearest valid key is '" +
                                   nearest(Key, OwnKeys) + "'");
      }
      // Stopping here also keeps the parser out of a deeply nested value.
      if (Problem)
        return;
    }
  }

  bool readSetting(StringRef Key, yaml::Node &Value, FileSettings &Settings) {
    if (Key == "checks") {
      Settings.Checks = {llvm::join(list(Value), ",")};
      take(Value, selectChecks(Settings.Checks[0], allCheckNames(), {}));
    } else if (Key == "architectures") {
      Settings.Archs =
          take(Value, parseArchList(llvm::join(list(Value), ","), Kit));
    } else if (Key == "include-paths") {
      for (const std::string &Folder : list(Value))
        Settings.IncludePaths.push_back(resolvePath(Folder, Result.Folder));
    } else if (Key == "defines") {
      Settings.Defines = list(Value);
    } else if (Key == "flags") {
      Settings.Flags = isa<yaml::SequenceNode>(Value)
                           ? list(Value)
                           : splitCommandLine(scalar(Value));
    } else if (Key == "dialect") {
      std::string Name = scalar(Value);
      if (Settings.ForNvrtc = Name == "nvrtc";
          Name != "nvrtc" && Name != "nvcc")
        refuse(Value, "expected the dialect nvcc or nvrtc");
    } else if (Key == "prelude") {
      for (const std::string &Item : list(Value))
        Settings.Prelude.push_back(readPrelude(Item, Value));
    } else if (Key == "min-cuda" || Key == "max-cuda") {
      auto &Release = Key == "min-cuda" ? Settings.MinCuda : Settings.MaxCuda;
      if (Release = Version::parse(scalar(Value)); !Release)
        refuse(Value, "expected a CUDA release, such as 11.8");
      if (Error Failed = Settings.checkReleases())
        refuse(Value, toString(std::move(Failed)));
    } else {
      return false;
    }
    return true;
  }

  std::string readPrelude(const std::string &Item, const yaml::Node &At) {
    std::string File = resolvePath(Item, Result.Folder);
    if (sys::fs::is_regular_file(File))
      return File;
    if (Item.find_first_of("\n#;") == std::string::npos)
      refuse(At, "the prelude '" + Item + "' is no file");
    return Item + "\n";
  }

  void readOverrides(yaml::Node &Node) {
    auto *Sequence = dyn_cast<yaml::SequenceNode>(&Node);
    if (!Sequence)
      return refuse(Node, "expected a list of overrides");
    for (yaml::Node &Item : *Sequence) {
      Config::Override &Added = Result.Overrides.emplace_back();
      readMapping(
          Item, Added.Settings, {"paths"},
          [&](StringRef, yaml::Node &Value) { Added.Paths = list(Value); });
      if (Added.Paths.empty())
        refuse(Item, "an override needs 'paths'");
      if (Problem)
        return;
    }
  }

  StringRef Path;
  const Toolkit &Kit;
  SourceMgr Sources;
  Config Result;
  std::optional<std::string> Problem;
};

Expected<Config> Config::parse(StringRef Text, StringRef Path,
                               const Toolkit &Kit) {
  if (Text.size() > MaxConfigBytes)
    return failure("'" + displayPath(Path) + "' is larger than 1 MiB");
  return ConfigReader(Path, Kit).read(toUtf8(Text));
}

void FileSettings::apply(const FileSettings &Later) {
  append_range(Checks, Later.Checks);
  append_range(IncludePaths, Later.IncludePaths);
  append_range(Defines, Later.Defines);
  append_range(Prelude, Later.Prelude);
  if (Later.ForNvrtc)
    ForNvrtc = Later.ForNvrtc;
  if (Later.Flags)
    append_range(Flags ? *Flags : Flags.emplace(), *Later.Flags);
  if (!Later.Archs.empty())
    Archs = Later.Archs;
  if (Later.MinCuda)
    MinCuda = Later.MinCuda;
  if (Later.MaxCuda)
    MaxCuda = Later.MaxCuda;
}

Error FileSettings::checkReleases() const {
  if (MinCuda && MaxCuda && *MaxCuda < *MinCuda)
    return failure("max-cuda " + MaxCuda->str() + " is older than min-cuda " +
                   MinCuda->str());
  return Error::success();
}

/// Matches a relative path as .gitignore does: `*` stays within a name, `**`
/// does not, a glob with no slash matches at any depth, and a folder stands for
/// all that is in it.
static bool matchesPathGlob(StringRef Glob, StringRef Path) {
  Glob = Glob.rtrim('/');
  std::vector<std::string> Parts = cudalint::split(Glob, "/");
  std::erase(Parts, ".");
  if (!Glob.contains('/'))
    Parts.insert(Parts.begin(), "**");
  std::vector<std::string> Names = cudalint::split(Path, "/");
  // Matched[N]: whether the parts so far match the first N names.
  std::vector<bool> Matched(Names.size() + 1);
  Matched[0] = true;
  for (const std::string &Part : Parts) {
    std::vector<bool> Next(Matched.size());
    for (size_t N = 0; N < Matched.size(); ++N)
      Next[N] = Part == "**"
                    ? Matched[N] || (N > 0 && Next[N - 1])
                    : N > 0 && Matched[N - 1] &&
                          fnmatch(Part.c_str(), Names[N - 1].c_str(), 0) == 0;
    Matched = std::move(Next);
  }
  return !Glob.empty() && is_contained(Matched, true);
}

static bool matches(ArrayRef<std::string> Globs, StringRef Folder,
                    StringRef File) {
  return isWithin(File, Folder) && any_of(Globs, [&](StringRef Glob) {
           return matchesPathGlob(Glob, File.drop_front(Folder.size()));
         });
}

bool Config::excludes(StringRef File) const {
  return matches(Excludes, Folder, File);
}

FileSettings Config::settingsFor(StringRef File) const {
  FileSettings Settings = Defaults;
  for (const Override &Some : Overrides)
    if (matches(Some.Paths, Folder, File))
      Settings.apply(Some.Settings);
  return Settings;
}

} // namespace cudalint
