#include "runtime-check/doctor/Diagnosis.h"

#include "support/Text.h"

namespace cudalint::runtime {

std::vector<std::string> Diagnosis::notes() const {
  std::vector<std::string> Notes;
  if (Subject.Gpus.empty())
    Notes.emplace_back(
        "nothing was checked against a GPU; describe one with --gpu=sm_89");
  if (!Subject.knowsDriver())
    Notes.emplace_back("nothing was checked against a driver; describe one "
                       "with --driver-cuda=12.4");
  if (Files.empty() && Subject.Compilers.empty())
    Notes.emplace_back(
        "no nvcc, ptxas or NVRTC was found; name a toolkit with --cuda-path");
  else if (Files.empty() && Subject.hasRealGpu() &&
           !std::ranges::count(Subject.Compilers, Compiler::Nvrtc,
                               &Compiler::Is))
    Notes.emplace_back("no kernel was run, since no NVRTC was found");
  Notes.insert(Notes.end(), Gaps.begin(), Gaps.end());
  return Notes;
}

int Diagnosis::exitStatus() const {
  if (std::ranges::any_of(Problems, &Problem::IsError))
    return 1;
  bool IsOpen = Files.empty()
                    ? Subject.Compilers.empty() ||
                          (Subject.Gpus.empty() && !Subject.knowsDriver())
                    : std::ranges::any_of(Files, [](const FileVerdict &File) {
                        return !File.Loads;
                      });
  return IsOpen ? 2 : 0;
}

std::string Diagnosis::summary() const {
  size_t Errors = std::ranges::count_if(Problems, &Problem::IsError);
  return std::array{"passed: ", "failed: ", "could not tell: "}[exitStatus()] +
         counted(Errors, "error", "errors") + ", " +
         counted(Problems.size() - Errors, "warning", "warnings");
}

} // namespace cudalint::runtime
