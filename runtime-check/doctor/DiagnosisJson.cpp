#include "runtime-check/doctor/Diagnosis.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace cudalint::runtime {

static json textOrNull(const std::string &Text) {
  return Text.empty() ? json() : json(Text);
}

static json versionOrNull(Version Number) {
  return Number.Major ? json(Number.str()) : json();
}

static void to_json(json &Out, const DriverFacts &Driver) {
  Out = {{"version", textOrNull(Driver.FullVersion)},
         {"cuda", versionOrNull(Driver.Release)},
         {"ptx", versionOrNull(Driver.Ptx)},
         {"path", textOrNull(Driver.Path)},
         {"fault", textOrNull(Driver.Fault)}};
}

static void to_json(json &Out, const Gpu &Device) {
  Out = {{"name", textOrNull(Device.Name)}, {"arch", Device.Capability.name()}};
}

static void to_json(json &Out, const Compiler &Tool) {
  json Trials = json::array();
  for (const auto &[Target, Tried] : Tool.Trials)
    Trials.push_back({{"arch", Target.name()},
                      {"passed", Tried.End == LoadTrial::Passed},
                      {"error", textOrNull(Tried.Error)}});
  Out = {{"kind", std::array{"nvcc", "ptxas", "nvrtc"}[Tool.Is]},
         {"path", Tool.Path},
         {"found_in", Tool.FoundIn},
         {"wins_for", Tool.UsedBy},
         {"fault", textOrNull(Tool.Fault)},
         {"release", versionOrNull(Tool.Release)},
         {"ptx", versionOrNull(Tool.Ptx)},
         {"archs", archNames(Tool.Archs)},
         {"test_kernels", Trials}};
}

static void to_json(json &Out, const FileVerdict &File) {
  json Parts = json::array();
  for (const ImagePart &Part : File.Parts)
    Parts.push_back({{"kind", Part.IsPtx ? "ptx" : "cubin"},
                     {"arch", Part.Target.name()},
                     {"ptx", versionOrNull(Part.Isa)},
                     {"release", versionOrNull(Part.Toolkit)}});
  Out = {{"path", File.Name},
         {"kind", std::array{"ptx", "cubin", "fatbin"}[File.Is]},
         {"parts", Parts},
         {"loads", File.Loads ? json(*File.Loads) : json()},
         {"tried", File.WasTried}};
}

static void to_json(json &Out, const Problem &Found) {
  Out = {{"id", Found.Id},
         {"severity", Found.IsError ? "error" : "warning"},
         {"cause", Found.Cause},
         {"symptom", textOrNull(Found.Symptom)},
         {"remedy", Found.Remedy}};
}

std::string formatJson(const Diagnosis &Result) {
  const Machine &Here = Result.Subject;
  json Top{{"version", 1},
           {"exit_status", Result.exitStatus()},
           {"described", Here.IsDescribed},
           {"driver", Here.Driver ? json(*Here.Driver) : json()},
           {"gpus", Here.Gpus},
           {"compilers", Here.Compilers},
           {"files", Result.Files},
           {"problems", Result.Problems},
           {"notes", Result.notes()}};
  return Top.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace cudalint::runtime
