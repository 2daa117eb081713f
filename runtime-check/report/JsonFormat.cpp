#include "runtime-check/report/Report.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace cudalint::runtime {

std::string formatJson(const Report &Result) {
  json Results = json::array();
  for (const Row &Next : Result.Rows)
    for (const auto &[Target, Cell] : Next.Cells) {
      std::string Name = describe(Cell.Is);
      std::ranges::replace(Name, ' ', '-');
      Results.push_back(
          {{"kind", std::array{"build", "kernel", "program"}[Next.Of]},
           {"name", Next.Name},
           {"before", Next.IsBefore},
           {"arch", Next.Of == Row::Program ? json() : json(Target.name())},
           {"status", Name},
           {"detail", Cell.Detail},
           {"log", Cell.Log}});
    }
  json Top{{"version", 1},
           {"source", Result.Source},
           {"toolkit", Result.Compiler},
           {"gpu", nullptr},
           {"driver", nullptr},
           {"exit_status", Result.exitStatus()},
           {"results", Results},
           {"notes", Result.Notes}};
  if (const std::optional<Gpu> &Device = Result.Device) {
    Top["gpu"] = {{"name", Device->Name}, {"arch", Device->Capability.name()}};
    Top["driver"] = {{"version", Device->DriverVersion},
                     {"cuda", Device->DriverRelease.str()}};
  }
  return Top.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace cudalint::runtime
