// Sets Clang up to read a file as nvcc does.
//
// nvcc's front end reads C++ in which execution spaces are annotations. Clang's
// CUDA mode is another language, in which they take part in overloading. So
// every pass runs as Clang's host side, where only __global__ and <<< >>> mean
// something to it, on the toolkit's own headers and under nvcc's own macros.
// Passes then differ in their macros alone.
#pragma once

#include "tool/passes/Platform.h"

namespace clang {
class CompilerInvocation;
}

namespace cudalint {

/// What Clang's driver makes of \p Arguments.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
runDriver(const Platform &Machine, std::vector<std::string> Arguments);

/// The macros that nvcc gives every pass of \p File, as -D options. A C or C++
/// file gets some of them.
std::vector<std::string> cudaMacros(const Platform &Machine, const Unit &File,
                                    const ArchSet &Archs);

/// The include folders, macros and forced includes, the toolkit's among them.
std::vector<std::string> searchAndMacroFlags(const CompileFlags &Flags,
                                             const Platform &Machine);

/// Clang's settings for the host pass of \p File, which is built for \p Archs.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
createInvocation(const Platform &Machine, const Unit &File,
                 const ArchSet &Archs);

/// Where an invocation looks for its dialect's prelude.
constexpr const char *PreludePath = "/<cudalint>/nvcc-prelude.h";

} // namespace cudalint
