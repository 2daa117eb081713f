// All that a run needs, so that one machine can compile and another can run.
// Every run goes through a Plan, whether or not it is written to a file.
#pragma once

#include "runtime-check/findings/Findings.h"

namespace cudalint::runtime {

struct Build {
  /// PTX, or a whole program. Empty if the build failed.
  std::string Image;
  /// The compiler's complaints, if it failed.
  std::string Log;
  /// ptxas's count for one thread, by the kernel's symbol.
  std::map<std::string, unsigned> Registers;

  bool succeeded() const { return !Image.empty(); }
};

/// One version of the source, compiled.
struct Compiled {
  std::map<Arch, Build> Builds;
  /// By Kernel::Key.
  std::map<std::string, Prototype> Prototypes;
  /// Takes the place of Builds when a host program is checked.
  Build Program;

  std::vector<Kernel> kernels() const;
};

struct ProgramCheck {
  std::vector<std::string> Arguments;
  int ExitStatus = 0;
  /// Each must appear on stdout or stderr.
  std::vector<std::string> Outputs;
};

/// The linter's report, for --findings.
struct PlannedFindings {
  /// Empty if there is none.
  std::string Name, Text;
  /// The name of the file that was compiled as the witnesses' source. Empty
  /// stands for that source itself.
  std::string CompiledAs;
};

struct Plan {
  std::string Source;
  /// "nvcc 13.0.88".
  std::string Compiler;
  Compiled Current;
  /// With --against.
  std::optional<Compiled> Before;
  std::optional<ProgramCheck> Program;
  /// Empty without a spec.
  std::string SpecName, SpecText;
  /// The files that the spec names.
  std::map<std::string, std::string> Files;
  PlannedFindings Findings;
  /// What was left out, and why.
  std::vector<std::string> Notes;

  /// Empty without findings.
  LintReport lintReport() const {
    return Findings.Name.empty() ? LintReport()
                                 : readLintReport(Findings.Text, Findings.Name);
  }
};

std::string writePlan(const Plan &Work);
Plan readPlan(const std::string &Text, const std::string &FileName);

} // namespace cudalint::runtime
