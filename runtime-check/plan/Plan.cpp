#include "runtime-check/plan/Plan.h"

#include "runtime-check/support/Field.h"

using nlohmann::json;

namespace cudalint::runtime {

std::vector<Kernel> Compiled::kernels() const {
  std::vector<Kernel> Kernels;
  std::map<std::string, size_t> IndexOfKey, UsesOfName;
  for (const auto &[Target, Result] : Builds)
    for (Entry &Branch : readEntries(Result.Image)) {
      std::string Key = demangle(Branch.Symbol);
      auto [Known, IsNew] = IndexOfKey.try_emplace(Key, Kernels.size());
      if (IsNew) {
        Kernels.push_back({Key, Signature::parse(Key).Name});
        ++UsesOfName[Kernels.back().Name];
      }
      Kernels[Known->second].Entries[Target] = std::move(Branch);
    }

  for (Kernel &Found : Kernels) {
    if (UsesOfName[Found.Name] > 1)
      Found.Name = Found.Key;
    Found.Parameters =
        parametersOf(Found.newest(), Prototypes.contains(Found.Key)
                                         ? Prototypes.at(Found.Key)
                                         : Prototype());
  }
  return Kernels;
}

constexpr std::string_view Base64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static std::string toBase64(std::string_view Bytes) {
  std::string Text;
  unsigned Pending = 0, Bits = 0;
  for (unsigned char Byte : Bytes) {
    Pending = Pending << 8 | Byte;
    for (Bits += 8; Bits >= 6; Bits -= 6)
      Text += Base64Digits[Pending >> (Bits - 6) & 63];
  }
  if (Bits)
    Text += Base64Digits[Pending << (6 - Bits) & 63];
  return Text.append(-Text.size() % 4, '=');
}

static json describe(const std::map<std::string, unsigned> &Registers) {
  json List = json::array();
  for (const auto &[Symbol, Count] : Registers)
    List.push_back({{"symbol", Symbol}, {"count", Count}});
  return List;
}

static json describe(const Compiled &Side) {
  json Builds = json::array(), Prototypes = json::array();
  for (const auto &[Target, Result] : Side.Builds)
    Builds.push_back({{"arch", Target.name()},
                      {"ptx", Result.Image},
                      {"log", Result.Log},
                      {"registers", describe(Result.Registers)}});
  for (const auto &[Key, Declared] : Side.Prototypes)
    Prototypes.push_back({{"kernel", Key},
                          {"types", Declared.Types},
                          {"names", Declared.Names}});
  return {{"builds", Builds},
          {"prototypes", Prototypes},
          {"executable", toBase64(Side.Program.Image)},
          {"log", Side.Program.Log}};
}

std::string writePlan(const Plan &Work) {
  json Top{{"version", 1},
           {"source", Work.Source},
           {"compiler", Work.Compiler},
           {"notes", Work.Notes},
           {"current", describe(Work.Current)}};
  if (Work.Before)
    Top["before"] = describe(*Work.Before);
  if (Work.Program)
    Top["program"] = {{"arguments", Work.Program->Arguments},
                      {"exit_status", Work.Program->ExitStatus},
                      {"outputs", Work.Program->Outputs}};
  if (!Work.SpecName.empty()) {
    json Files = json::array();
    for (const auto &[Name, Bytes] : Work.Files)
      Files.push_back({{"name", Name}, {"bytes", toBase64(Bytes)}});
    Top["spec"] = {
        {"name", Work.SpecName}, {"text", Work.SpecText}, {"files", Files}};
  }
  if (const auto &[Name, Text, CompiledAs] = Work.Findings; !Name.empty()) {
    // A reader of version 1 would skip the findings, and pass the kernels.
    Top["version"] = 2;
    Top["findings"] = {
        {"name", Name}, {"text", Text}, {"compiled_as", CompiledAs}};
  }
  return Top.dump(1, ' ', false, json::error_handler_t::replace) + "\n";
}

static std::string fromBase64(const Field &Encoded) {
  std::string Text = Encoded.text(), Bytes;
  size_t End = Text.find_last_not_of('=') + 1;
  if (Text.size() % 4 || Text.find_first_not_of(Base64Digits) < End)
    Encoded.refuse("expected base64");
  unsigned Pending = 0, Bits = 0;
  for (char Digit : std::string_view(Text).substr(0, End)) {
    Pending = Pending << 6 | Base64Digits.find(Digit);
    Bits += 6;
    if (Bits >= 8) {
      Bits -= 8;
      Bytes += static_cast<char>(Pending >> Bits);
    }
  }
  return Bytes;
}

static Compiled readCompiled(const Field &Object) {
  Compiled Side;
  for (const Field &Item : Object["builds"].items()) {
    Build &Made = Side.Builds[Item["arch"].arch()];
    Made = {Item["ptx"].text(), Item["log"].text()};
    if (auto Registers = Item.find("registers"))
      for (const Field &Used : Registers->items())
        Made.Registers[Used["symbol"].text()] =
            Used["count"].whole(0, INT32_MAX);
  }
  for (const Field &Item : Object["prototypes"].items())
    Side.Prototypes[Item["kernel"].text()] = {Item["types"].texts(),
                                              Item["names"].texts()};
  Side.Program = {fromBase64(Object["executable"]), Object["log"].text()};
  return Side;
}

Plan readPlan(const std::string &Text, const std::string &FileName) {
  Field Top = Field::parseVersioned(Text, FileName, 2);
  if (Top.has("files"))
    Top.refuse("this is a report, not a plan; give it to --findings");
  if (Top.find("kernels"))
    Top.refuse("this is a spec, not a plan; give it to --spec");
  Plan Work{Top["source"].text(), Top["compiler"].text(),
            readCompiled(Top["current"])};
  Work.Notes = Top["notes"].texts();
  if (auto Before = Top.find("before"))
    Work.Before = readCompiled(*Before);
  if (auto Check = Top.find("program"))
    Work.Program = {(*Check)["arguments"].texts(),
                    static_cast<int>((*Check)["exit_status"].whole(0, 255)),
                    (*Check)["outputs"].texts()};
  else if (Work.Current.Builds.empty())
    Top["current"]["builds"].refuse("is empty");
  if (auto Stated = Top.find("spec")) {
    Work.SpecName = (*Stated)["name"].text();
    Work.SpecText = (*Stated)["text"].text();
    for (const Field &File : (*Stated)["files"].items())
      Work.Files[File["name"].text()] = fromBase64(File["bytes"]);
  }
  if (auto Linted = Top.find("findings"))
    Work.Findings = {(*Linted)["name"].text(), (*Linted)["text"].text(),
                     (*Linted)["compiled_as"].text()};
  return Work;
}

} // namespace cudalint::runtime
