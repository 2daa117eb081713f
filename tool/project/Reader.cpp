#include "tool/project/Reader.h"

#include "support/Json.h"
#include "support/Process.h"
#include "support/Text.h"
#include "toolkit/PythonEnvironment.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include "Embedded.inc"

using namespace llvm;
using nlohmann::json;

namespace cudalint {

constexpr std::chrono::seconds TimeLimit(120);

static void from_json(const json &From, StatedFlag &Flag) {
  Flag = {From.at("words"), From.at("doubt"), From.at("path"), From.at("line")};
}

static void from_json(const json &From, ReadCommand &Command) {
  Command = {From.at("sources"), From.at("directory"), From.at("nvcc"),
             From.at("whole"),   From.at("flags"),     From.at("archs")};
}

static void from_json(const json &From, TextPiece &Piece) {
  Piece = {From.at("text"), From.at("path"), From.at("offset"),
           From.at("length")};
  for (const auto &[Char, Spelling] : From.at("escapes").items())
    Piece.Escapes[Char.at(0)] = Spelling;
}

static void from_json(const json &From, EmbeddedSource &Source) {
  Source = {From.at("pieces"), From.at("headers"),
            From.at("compiler") == "nvrtc", From.at("flags"), From.at("guess")};
}

/// Changes with what the answer rests on: files, listings and variables.
static std::string stateOf(const json &Answer, const FileSystem &Files) {
  std::string State;
  for (const std::string Path : Answer.at("read"))
    State += encode(xxh3_64bits(Files.bytesOf(Path)));
  for (const std::string Path : Answer.at("paths"))
    State += encode(sys::fs::get_file_type(Path));
  for (const std::string Folder : Answer.at("listed"))
    for (const std::filesystem::path &Entry : entriesNamed(Folder, ""))
      State += Entry.native();
  for (const std::string Name : Answer.at("variables"))
    State += encode(!getenv(Name.c_str()), environment(Name.c_str()));
  return State;
}

static std::string runReader(json Request, const FileSystem &Files) {
  TemporaryFolder Folder;
  for (auto [Name, Text] : EmbeddedFiles)
    saveBytes(Folder / Name, Text);
  for (const auto &[Index, Buffer] : enumerate(Files.Buffers)) {
    saveBytes(Folder / std::to_string(Index), Buffer.second->Bytes);
    Request["buffers"][Buffer.first] = Folder / std::to_string(Index);
  }
  saveBytes(Folder / "request.json",
            Request.dump(-1, ' ', false, json::error_handler_t::replace));
  std::string Python = environment("CUDALINT_PYTHON");
  // With -I and -S, it imports nothing of the project's or its environment's.
  ProcessResult Done = run({{Python.empty() ? "python3" : Python, "-I", "-S",
                             "-B", Folder.path(), Folder / "request.json"},
                            TimeLimit,
                            Folder.path()});
  if (Done.ExitCode == 127)
    throw Refusal("reading it needs Python 3.9 or newer, as python3 on PATH or "
                  "in CUDALINT_PYTHON");
  if (!Done.succeeded()) {
    std::vector<std::string> Lines = cudalint::split(Done.Errors, "\n");
    throw Refusal(
        "it could not be followed: " +
        (Lines.empty() ? "the reader " + Done.describeEnd() : Lines.back()));
  }
  return Done.Output;
}

static json ask(const Reader &With, StringRef Job, const std::string &Path) {
  const Toolkit &Kit = With.Kit;
  std::vector<std::string> Archs;
  for (const Arch &Target : Kit.archs())
    Archs.push_back(Target.id());
  json Request{{"job", Job},
               {"path", Path},
               {"root", With.Root},
               {"cuda_root", Kit.Root},
               {"cuda_version", Kit.Release.str() + ".0"},
               {"archs", Archs},
               {"site_packages", sitePackages()}};
  std::string Key = With.Answers.key("reader", json::to_cbor(Request));
  if (auto Kept = With.Answers.get<std::pair<std::string, std::string>>(Key))
    if (json Answer = json::parse(Kept->first);
        stateOf(Answer, With.Files) == Kept->second)
      return Answer;
  std::string Text = runReader(Request, With.Files);
  json Answer = json::parse(Text, nullptr, /*allow_exceptions=*/false);
  if (Answer.is_discarded())
    throw Refusal("Python did not run the reader; see CUDALINT_PYTHON");
  With.Answers.put(Key, std::pair(Text, stateOf(Answer, With.Files)));
  return Answer;
}

Expected<ReadBuild> Reader::build(const std::string &BuildFile) const {
  return attempt([&] {
    json Answer = ask(*this, "build", BuildFile);
    return ReadBuild{Answer.at("commands"), Answer.at("generated")};
  });
}

Expected<ReadKernels> Reader::kernels(const std::string &PythonFile) const {
  return attempt([&] {
    json Answer = ask(*this, "kernels", PythonFile);
    return ReadKernels{Answer.at("kernels"), Answer.at("unfollowed"),
                       Answer.at("problems")};
  });
}

} // namespace cudalint
