// archs: 80
// THRUST_VERSION is compared with CCCL's seven-digit spelling of 2.8.
#include <thrust/version.h>

namespace build_info {

#if THRUST_VERSION >= 2008000 // expect: cuda-toolkit-version-macro -
// CHECK-MESSAGES: [[@LINE-1]]:2: warning: THRUST_VERSION is 200800 for Thrust 2.8, and 2008000 stands for no release; did you mean 200800? [cuda-toolkit-version-macro]
// CHECK-MESSAGES: unsafe fix: write 200800
// CHECK-FIXES: replace [[@LINE-3]]
// CHECK-FIXES: |#if THRUST_VERSION >= 200800
constexpr bool kRecentThrust = true;
#else
constexpr bool kRecentThrust = false;
#endif

const char* sort_backend() { return kRecentThrust ? "thrust" : "bundled"; }

}  // namespace build_info
