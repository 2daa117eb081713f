// How passes name a kernel to each other.
#pragma once

#include "analysis/device/Facts.h"

#include "clang/AST/Decl.h"

namespace cudalint {

KernelId kernelId(const clang::FunctionDecl &Kernel);

/// The parameters' types, with aliases resolved: "(float *, int)".
std::string signatureOf(const clang::FunctionDecl &Kernel);

} // namespace cudalint
