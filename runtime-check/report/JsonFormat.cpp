#include "runtime-check/report/Report.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace cudalint::runtime {

static json toJson(const Verdict &Cell, json Others) {
  std::string Name = describe(Cell.Is);
  std::ranges::replace(Name, ' ', '-');
  Others.update({{"status", Name}, {"detail", Cell.Detail}, {"log", Cell.Log}});
  return Others;
}

static json toJson(const Trial &Next) {
  const Finding &Claim = Next.Claim;
  json Fix;
  if (Next.Fix)
    Fix = toJson(
        Next.Fix->Result,
        {{"output",
          std::array{"not-compared", "same", "varies",
                     "differs"}[static_cast<size_t>(Next.Fix->Output)]}});
  return toJson(Next.Result,
                {{"check", Claim.Check},
                 {"path", Claim.Where.Path},
                 {"line", Claim.Where.Line},
                 {"column", Claim.Column},
                 {"kernel", Claim.Run ? json(Claim.Run->Subject.Name) : json()},
                 {"tool", Claim.Run ? json(Claim.Run->tool()) : json()},
                 {"arch", Next.Target ? json(Next.Target->name()) : json()},
                 {"fix", Fix}});
}

std::string formatJson(const Report &Result) {
  json Results = json::array();
  for (const Row &Next : Result.Rows)
    for (const auto &[Target, Cell] : Next.Cells)
      Results.push_back(toJson(
          Cell,
          {{"kind", std::array{"build", "kernel", "program"}[Next.Of]},
           {"name", Next.Name},
           {"before", Next.IsBefore},
           {"arch", Next.Of == Row::Program ? json() : json(Target.name())}}));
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
  if (Result.Trials) {
    json &Findings = Top["findings"] = json::array();
    for (const Trial &Next : *Result.Trials)
      Findings.push_back(toJson(Next));
  }
  return Top.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace cudalint::runtime
