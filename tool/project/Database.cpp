#include "tool/project/Database.h"

#include "support/Json.h"
#include "tool/project/NvccCommand.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using Json = nlohmann::json;

namespace cudalint {

static CompileCommand readEntry(const Json &Entry, StringRef Folder) {
  CompileCommand Command;
  Command.Directory =
      resolvePath(Entry.at("directory").get<std::string>(), Folder);
  Command.File =
      openedPath(Entry.at("file").get<std::string>(), Command.Directory);
  if (Entry.contains("arguments"))
    Entry.at("arguments").get_to(Command.Arguments);
  else
    Command.Arguments =
        splitCommandLine(Entry.at("command").get<std::string>());
  return Command;
}

std::string Database::fileAt(StringRef Path) {
  return sys::fs::is_directory(Path)
             ? resolvePath(DatabaseFileName, resolvePath(Path))
             : resolvePath(Path);
}

Expected<Database> Database::load(StringRef Path, const FileSystem &Files) {
  Database Loaded{fileAt(Path)};
  Expected<std::string> Text = Files.textOf(Loaded.Path);
  if (!Text)
    return Text.takeError();
  auto Malformed = [&](const Twine &Cause) {
    return failure("malformed compilation database '" +
                   displayPath(Loaded.Path) + "': " + Cause);
  };
  std::string Place;
  try {
    Json Entries = Json::parse(*Text);
    if (!Entries.is_array())
      return Malformed("it is not a JSON array");
    for (size_t I = 0; I < Entries.size(); ++I) {
      Place = "entry " + std::to_string(I + 1) + ": ";
      CompileCommand Command =
          readEntry(Entries[I], sys::path::parent_path(Loaded.Path));
      // `ninja -t compdb` lists phony targets too.
      if (!Command.Arguments.empty())
        Loaded.ByFile[resolvePath(Command.File)].push_back(std::move(Command));
    }
  } catch (const Json::exception &Error) {
    return Malformed(Place + causeOf(Error));
  }
  return Loaded;
}

std::string Database::locate(StringRef Folder, StringRef Root) {
  for (; !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    std::vector<std::filesystem::path> Places{Folder.str(),
                                              Folder.str() + "/build"};
    for (const char *Prefix : {"build", "cmake-build", "out"})
      for (const auto &Build : entriesNamed(Folder.str(), Prefix)) {
        Places.push_back(Build);
        append_range(Places, entriesNamed(Build, ""));
      }
    for (const auto &Place : Places)
      if (std::string Path = Place / DatabaseFileName; sys::fs::exists(Path))
        return Path;
  }
  return "";
}

std::vector<const CompileCommand *> Database::nearest(StringRef File,
                                                      bool ForCuda) const {
  std::vector<const CompileCommand *> Found;
  for (StringRef Folder = File; Found.empty() && Folder.contains('/');) {
    Folder = Folder.take_front(Folder.rfind('/'));
    std::string Prefix = Folder.str() + "/";
    for (auto Other = ByFile.lower_bound(Prefix);
         Other != ByFile.end() && Other->first.starts_with(Prefix); ++Other)
      if (Other->first.ends_with(".cu") == ForCuda)
        append_range(Found, make_pointer_range(Other->second));
  }
  return Found;
}

} // namespace cudalint
