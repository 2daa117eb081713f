// archs: 80
// THRUST_VERSION is compared with CCCL's seven-digit spelling of 2.8.
#include <thrust/version.h>

namespace build_info {

#if THRUST_VERSION >= 2008000 // expect: cuda-toolkit-version-macro -
constexpr bool kRecentThrust = true;
#else
constexpr bool kRecentThrust = false;
#endif

const char* sort_backend() { return kRecentThrust ? "thrust" : "bundled"; }

}  // namespace build_info
