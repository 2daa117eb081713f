#include "runtime-check/doctor/Diagnosis.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace cudalint::runtime {
namespace {

json textOrNull(const std::string &Text) {
  return Text.empty() ? json() : json(Text);
}

json versionOrNull(Version Number) {
  return Number.Major ? json(Number.str()) : json();
}

json asJson(const DriverFacts &Driver) {
  return {{"version", textOrNull(Driver.FullVersion)},
          {"cuda", versionOrNull(Driver.Release)},
          {"ptx", versionOrNull(Driver.Ptx)},
          {"path", textOrNull(Driver.Path)},
          {"fault", textOrNull(Driver.Fault)}};
}

json asJson(const Gpu &Device) {
  return {{"name", textOrNull(Device.Name)},
          {"arch", Device.Capability.name()}};
}

json asJson(const Compiler &Tool) {
  json Trials = json::array();
  for (const auto &[Target, Tried] : Tool.Trials)
    Trials.push_back({{"arch", Target.name()},
                      {"passed", Tried.End == LoadTrial::Passed},
                      {"error", textOrNull(Tried.Error)}});
  return {{"kind", std::array{"nvcc", "ptxas", "nvrtc"}[Tool.Is]},
          {"path", Tool.Path.string()},
          {"found_in", Tool.FoundIn},
          {"wins_for", Tool.UsedBy},
          {"fault", textOrNull(Tool.Fault)},
          {"release", versionOrNull(Tool.Release)},
          {"ptx", versionOrNull(Tool.Ptx)},
          {"archs", archNames(Tool.Archs)},
          {"test_kernels", Trials}};
}

json asJson(const FileVerdict &File) {
  json Parts = json::array();
  for (const ImagePart &Part : File.Parts)
    Parts.push_back({{"kind", Part.IsPtx ? "ptx" : "cubin"},
                     {"arch", Part.Target.name()},
                     {"ptx", versionOrNull(Part.Isa)},
                     {"release", versionOrNull(Part.Toolkit)}});
  return {{"path", File.Name},
          {"kind", std::array{"ptx", "cubin", "fatbin"}[File.Is]},
          {"parts", Parts},
          {"loads", File.Loads ? json(*File.Loads) : json()},
          {"tried", File.WasTried}};
}

json asJson(const Problem &Found) {
  return {{"id", Found.Id},
          {"severity", Found.IsError ? "error" : "warning"},
          {"cause", Found.Cause},
          {"symptom", textOrNull(Found.Symptom)},
          {"remedy", Found.Remedy}};
}

template <class T> json listOf(const std::vector<T> &Items) {
  json List = json::array();
  for (const T &Item : Items)
    List.push_back(asJson(Item));
  return List;
}

} // namespace

std::string diagnosisAsJson(const Diagnosis &Result) {
  const Machine &Here = Result.Subject;
  json Top{{"version", 1},
           {"exit_status", Result.exitStatus()},
           {"described", Here.IsDescribed},
           {"driver", Here.Driver ? asJson(*Here.Driver) : json()},
           {"gpus", listOf(Here.Gpus)},
           {"compilers", listOf(Here.Compilers)},
           {"files", listOf(Result.Files)},
           {"problems", listOf(Result.Problems)},
           {"notes", Result.notes()}};
  return Top.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace cudalint::runtime
