// Does one job in a fresh copy of this program, so that a crash or a hang in
// the driver, in NVRTC or on the GPU costs that job alone. The request and the
// reply travel in files, which leaves stdout to the kernel's printf.
#pragma once

#include "support/Encoding.h"
#include "support/Process.h"
#include "support/Refusal.h"

#include <functional>
#include <map>
#include <span>

namespace cudalint::runtime {

template <class T> struct ChildResult {
  /// Empty if the child did not live to reply.
  std::optional<T> Reply;
  ProcessResult Process;
};

/// The program's jobs by name, each from a request to its reply.
inline std::map<std::string, std::function<std::string(std::string_view)>>
    ChildJobs;

ChildResult<std::string> runInChild(Command How, const char *Job,
                                    std::string_view Request);

/// For main: if \p Arguments are runInChild's, serves the job and exits.
void serveIfChild(std::span<const std::string> Arguments);

/// A function that is called in a child. Define it at namespace scope, so that
/// the child knows it before main.
template <class Result, class... Parameters> class ChildJob {
public:
  ChildJob(const char *Name, Result (*Function)(Parameters...)) : Name(Name) {
    ChildJobs[Name] = [Function](std::string_view Request) {
      return encode(std::apply(
          Function, read<std::tuple<std::decay_t<Parameters>...>>(Request)));
    };
  }

  /// \p How has the time limit, and any command to run the child under.
  ChildResult<Result> run(const Command &How,
                          const std::decay_t<Parameters> &...Arguments) const {
    auto [Reply, Process] = runInChild(How, Name, encode(Arguments...));
    return {Reply ? read<Result>(*Reply) : std::optional<Result>(),
            std::move(Process)};
  }

private:
  template <class T> static T read(std::string_view Message) {
    if (std::optional<T> Value = decode<T>(Message))
      return std::move(*Value);
    throw Refusal("a child process's message is cut short");
  }

  const char *Name;
};

} // namespace cudalint::runtime
