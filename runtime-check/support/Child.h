// Does one job in a fresh copy of this program, so that a crash or a hang in
// the driver, in NVRTC or on the GPU costs that job alone. The request and the
// reply travel in files, which leaves stdout to the kernel's printf.
#pragma once

#include "support/Encoding.h"
#include "support/Process.h"
#include "support/Refusal.h"

#include <optional>
#include <span>

namespace cudalint::runtime {

struct ChildJob {
  const char *Name;
  std::string (*Serve)(const std::string &Request);
};

struct ChildResult {
  /// Empty if the child did not live to reply.
  std::optional<std::string> Reply;
  ProcessResult Process;
};

/// \p Wrapper is a command to run the child under, such as compute-sanitizer.
ChildResult runInChild(const ChildJob &Job, const std::string &Request,
                       std::chrono::milliseconds TimeLimit,
                       std::vector<std::string> Wrapper = {});

/// The T in a request or a reply.
template <class T> T decodeMessage(std::string_view Message) {
  if (std::optional<T> Value = decode<T>(Message))
    return std::move(*Value);
  throw Refusal("a child process's message is cut short");
}

/// For main: if \p Arguments are runInChild's, serves the job and exits.
void serveIfChild(std::span<const std::string> Arguments,
                  std::span<const ChildJob> Jobs);

} // namespace cudalint::runtime
