// The user's kernels in a pass, and whether each does anything.
#pragma once

#include "analysis/Site.h"

#include <set>

namespace clang {
class FunctionDecl;
}

namespace cudalint {

class Pass;

/// How passes name a kernel to each other.
struct KernelId {
  /// With its scopes.
  std::string Name;
  /// "<float, 4>".
  std::string Arguments;

  auto operator<=>(const KernelId &) const = default;
};

KernelId kernelId(const clang::FunctionDecl &Kernel);

/// Its mangled name. Empty for a template.
std::string symbolOf(const clang::FunctionDecl &Kernel);

/// The parameters' types, with aliases resolved: "(float *, int)".
std::string signatureOf(const clang::FunctionDecl &Kernel);

/// From least to most.
enum class Behaviour { Empty, Prints, Unknown, Works };

struct KernelFacts {
  KernelId Id;
  std::string Signature;
  Site At;
  Behaviour Does = Behaviour::Unknown;
  /// Where it may trap.
  std::set<Location> Traps;
};

struct Kernels : std::vector<KernelFacts> {
  explicit Kernels(Pass &P);

  /// The names of the kernel templates, instantiated or not.
  std::set<std::string> Templates;
};

} // namespace cudalint
