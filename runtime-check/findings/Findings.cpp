#include "runtime-check/findings/Findings.h"

#include "runtime-check/support/Field.h"
#include "support/Json.h"

#include <algorithm>
#include <cmath>

using nlohmann::json;

namespace cudalint::runtime {
namespace {

SourceLine readPlace(const Field &Object) {
  return {Object["path"].text(),
          static_cast<int>(Object["line"].whole(0, INT32_MAX))};
}

WitnessArgument readArgument(const Field &Object) {
  WitnessArgument Result{static_cast<WitnessArgument::Kind>(
      Object["kind"].choice({"integer", "real", "buffer", "null", "unknown"}))};
  if (Result.Is == WitnessArgument::Integer) {
    Result.Value = Object["value"].number();
    if (Result.Value != std::floor(Result.Value))
      Object["value"].refuse("expected a whole number");
  }
  if (auto Count = Object.find("elements"))
    Result.Elements = Count->whole(0, UINT64_MAX);
  if (auto Bytes = Object.find("element_bytes"))
    Result.ElementBytes = Bytes->whole(1, UINT32_MAX);
  return Result;
}

Witness readWitness(const Field &Object) {
  Witness Result{
      Object["source"].text(),
      {Object["kernel"].text(), Object["symbol"].text()},
      static_cast<Witness::Hazard>(
          Object["hazard"].choice({"race", "barrier", "bounds", "index"})),
      Object["grid"].extent(),
      Object["block"].extent(),
      static_cast<unsigned>(Object["shared_bytes"].whole(0, INT32_MAX))};
  for (const Field &Argument : Object["arguments"].items())
    Result.Arguments.push_back(readArgument(Argument));
  return Result;
}

Finding readFinding(const Field &Object) {
  Finding Result{Object["check"].text(), readPlace(Object),
                 static_cast<int>(Object["column"].whole(0, INT32_MAX))};
  for (const Field &Note : Object["notes"].items())
    Result.Notes.push_back(readPlace(Note));
  for (const Field &Name : Object["archs"].items())
    Result.Archs.insert(Name.arch());
  if (auto Run = Object.find("witness"); Run && !Run->isNull())
    Result.Run = readWitness(*Run);
  return Result;
}

LintedKernel readKernel(const Field &Object) {
  LintedKernel Result{{Object["name"].text(), Object["symbol"].text()},
                      readPlace(Object),
                      Object["decided"].number() != 0};
  for (const Field &Site : Object["launches"].items())
    Result.Blocks.emplace_back(readPlace(Site), Site["block"].extent());
  return Result;
}

/// \p Name without what Clang and the demangler spell differently: blanks,
/// unnamed namespaces, and the suffix of `256u`.
std::string plainName(std::string Name) {
  constexpr std::string_view Unnamed = "(anonymous namespace)::";
  for (size_t At = 0; (At = Name.find(Unnamed)) != Name.npos;)
    Name.erase(At, Unnamed.size());
  std::string Plain;
  bool InWord = false, InNumber = false;
  for (unsigned char C : Name) {
    bool IsWord = std::isalnum(C) || C == '_';
    InNumber = IsWord && (InWord ? InNumber : std::isdigit(C));
    InWord = IsWord;
    if (C != ' ' && (!InNumber || std::isdigit(C)))
      Plain += static_cast<char>(C);
  }
  return Plain;
}

} // namespace

const Kernel *KernelName::findIn(const std::vector<Kernel> &Kernels) const {
  if (auto Same = std::ranges::find(Kernels, demangle(Symbol), &Kernel::Key);
      Same != Kernels.end())
    return &*Same;
  std::string Wanted = plainName(Name);
  std::vector<const Kernel *> Found;
  for (const Kernel &Next : Kernels)
    if (std::string Plain = plainName(Signature::parse(Next.Key).Name);
        Plain == Wanted || Plain.starts_with(Wanted + "<"))
      Found.push_back(&Next);
  return Found.size() == 1 ? Found[0] : nullptr;
}

std::vector<std::string> LintReport::sources() const {
  std::set<std::string> Sources;
  for (const Finding &Next : Findings)
    if (Next.Run)
      Sources.insert(Next.Run->Source);
  return {Sources.begin(), Sources.end()};
}

LintReport readLintReport(const std::string &Text,
                          const std::string &FileName) {
  Field Top = Field::parseVersioned(Text, FileName);
  if (!Top.has("findings") || !Top.has("files"))
    Top.refuse("this is not a report of 'cudalint --format=json'");
  LintReport Result;
  for (const Field &Object : Top["findings"].items())
    if (Finding Next = readFinding(Object);
        Next.Run || Next.Check.starts_with("cuda-kernel-"))
      Result.Findings.push_back(std::move(Next));
  if (auto Kernels = Top.find("kernels"))
    for (const Field &Object : Kernels->items())
      Result.Kernels.push_back(readKernel(Object));
  for (const Field &File : Top["files"].items())
    if (File["status"].text() != "checked")
      Result.Unchecked.push_back(File["path"].text());
  return Result;
}

std::string narrowLintReport(const std::string &Text,
                             const std::string &Source) {
  json Top = parseJson<json>(Text);
  std::erase_if(Top["findings"].get_ref<json::array_t &>(), [&](json Next) {
    return (Next["witness"].is_null() ? Next["path"]
                                      : Next["witness"]["source"]) != Source;
  });
  return Top.dump();
}

} // namespace cudalint::runtime
