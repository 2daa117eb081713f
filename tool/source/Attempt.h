// Code without LLVM throws a Refusal. Code with it returns an llvm::Error, as
// an exception must not pass through Clang's frames.
#pragma once

#include "support/Refusal.h"

#include "llvm/Support/Error.h"

namespace cudalint {

/// What \p Work returns as an Expected, or as an Error if it returns nothing.
template <class F, class T = std::invoke_result_t<F>>
std::conditional_t<std::is_void_v<T>, llvm::Error, llvm::Expected<T>>
attempt(F Work) try {
  if constexpr (std::is_void_v<T>) {
    Work();
    return llvm::Error::success();
  } else {
    return Work();
  }
} catch (const Refusal &Cause) {
  return llvm::createStringError(Cause.what());
}

} // namespace cudalint
