// The library code that the user's code depends on, target by target.
//
// A difference in a library matters only if it lies in a function that device
// code reaches, declares a name that such code uses, or takes part in a value
// or a type that it depends on.
#pragma once

#include "analysis/device/DeviceCode.h"
#include "tool/passes/coverage/Dependencies.h"
#include "tool/passes/coverage/Fallbacks.h"

namespace cudalint {

struct Difference {
  TargetMask Targets;
  /// Where, and through which name: for --verbose.
  std::string Cause;
};

class Footprint {
public:
  /// With \p IsStrict, each target counts as using all that this pass does, and
  /// a fallback as a difference.
  Footprint(Pass &P, const ArchLog &Log, const TargetSpace &Space,
            bool IsStrict);

  /// Those of \p Candidates for which the user's code can notice \p Region.
  Difference notice(const ArchRegion &Region, TargetMask Candidates);

  /// The uses in libraries' functions, with the targets that may lack each.
  std::vector<std::pair<const clang::Stmt *, TargetMask>> Guarded;

private:
  bool changesDependency(const ArchRegion &Region) const;
  bool isDeclaredOnlyIn(llvm::StringRef Name, const ArchRegion &Region) const;
  llvm::ArrayRef<const ArchRegion *> regionsIn(clang::SourceRange Range);
  TargetMask lacking(const Use &Used, llvm::ArrayRef<const ArchRegion *> Near);
  llvm::DenseMap<const DeviceFunction *, TargetMask> findReach();
  void addUses(const clang::FunctionDecl &Holder, llvm::ArrayRef<Use> Uses,
               TargetMask Reach);
  void addFunction(const clang::FunctionDecl &Function, bool WithBody,
                   TargetMask Reach);

  Pass &P;
  const TargetSpace &Space;
  const bool IsStrict;
  const Dependencies &Needed;
  Fallbacks Ways;
  bool HasErrors = false;
  /// Those that the code uses, with the targets for which it does.
  llvm::StringMap<TargetMask> Names;
  /// By their ends, each with the first start of those from it on.
  llvm::StringMap<std::vector<std::pair<const ArchRegion *, unsigned>>> ByFile;
  std::map<std::pair<clang::SourceLocation, clang::SourceLocation>,
           std::vector<const ArchRegion *>>
      ByRange;
  /// For a region in functions that are called, the targets that call each.
  /// Null stands for a declaration.
  llvm::DenseMap<const ArchRegion *,
                 llvm::MapVector<const clang::FunctionDecl *, TargetMask>>
      Holders;
};

} // namespace cudalint
