// The helper fetches the log for any caller that wants it; a probe does not.
#include <nvrtc.h>
#include <string>

static bool compiles(const char *source, std::string *why) {
  nvrtcProgram unit;
  nvrtcCreateProgram(&unit, source, "a.cu", 0, nullptr, nullptr);
  nvrtcResult rc = nvrtcCompileProgram(unit, 0, nullptr);
  if (why) {
    std::size_t bytes = 0;
    nvrtcGetProgramLogSize(unit, &bytes);
    why->resize(bytes);
    nvrtcGetProgramLog(unit, why->data());
  }
  nvrtcDestroyProgram(&unit);
  return rc == NVRTC_SUCCESS;
}

bool nvrtcWorks() { return compiles("", nullptr); }
