// The doctor's result: the machine, its problems and the exit status.
#pragma once

#include "runtime-check/doctor/Image.h"
#include "runtime-check/doctor/Machine.h"

namespace cudalint::runtime {

struct Problem {
  /// A warning leaves the exit status as it is.
  bool IsError = true;
  /// "gpu-too-new". docs/doctor.md lists them.
  std::string Id;
  std::string Cause;
  /// The error text that a user meets; may be empty.
  std::string Symptom;
  std::string Remedy;
};

struct FileVerdict : Image {
  /// Empty if that cannot be told.
  std::optional<bool> Loads;
  /// The driver itself was asked.
  bool WasTried = false;
};

struct Diagnosis {
  Machine Subject;
  std::vector<Problem> Problems;
  std::vector<FileVerdict> Files;
  /// What was not checked for a file, and why.
  std::vector<std::string> Gaps;

  /// All that was not checked.
  std::vector<std::string> notes() const;
  int exitStatus() const;
  std::string summary() const;
};

std::string formatText(const Diagnosis &Result);
std::string formatJson(const Diagnosis &Result);

} // namespace cudalint::runtime
