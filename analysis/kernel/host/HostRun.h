// One run of host code. Only terms count here: an input has no value, so every
// branch is taken.
#pragma once

#include "analysis/kernel/host/HostCode.h"
#include "analysis/kernel/run/Interpreter.h"

namespace cudalint::kernel {

class HostRun : Interpreter {
public:
  HostRun(HostCode &Host, HostTrace &Out);

  void start();

private:
  // HostRun.cpp
  Number sampled(const Term *Symbol) override { return Arithmetic::of(Symbol); }
  Number unknown(IntType Type, unsigned = 0) override {
    return sampled(fresh(Type, OnUnseen));
  }
  int64_t quotaOf(const clang::Stmt *Loop, int, int64_t) override;
  void halt() override;
  void lose(const clang::Stmt *) override;
  void giveUp(const clang::Stmt *, llvm::StringRef) override {
    Out.HasGaps = true;
  }
  void beforeStatement(const clang::Stmt *Node) override;
  std::optional<Value> builtInVariable(const clang::VarDecl &) override;
  bool follows(const Call &Made) override;
  Value callUnseen(const Call &Made) override;
  std::optional<Value> model(const Call &Made) override;

  const Term *fresh(IntType Type, unsigned Origin);
  const Term *exact(const Term *Symbol);
  /// A new object that holds \p Contents.
  Value holding(const Term *Contents, clang::QualType Type);
  void forgetGlobals();
  /// Valid until the next is added.
  Operation &add(Operation::Kind What, const clang::Stmt *Node,
                 llvm::StringRef Name);

  // Runtime.cpp
  std::optional<Value> modelRuntime(const Call &Made);
  void modelLibraries(const Call &Made);
  std::optional<Value> passStream(const Call &Made);
  void setStream(Operation &Made, const Value &Stream,
                 const clang::Expr *Written);
  /// Finds the stream by its parameter's type.
  void setStream(Operation &Made, const Call &From);

  // Launching.cpp
  void launchByBrackets(const Call &Made);
  void launchByCall(const Call &Made);
  struct Request;
  void launch(const Call &Made, const Request &Asked);
  Sizes sizesOf(const Value &Dimensions, const clang::Expr *At);
  Sizes clusterIn(const Value &Config, const clang::Expr *At);

  // Regions.cpp
  void touch(const clang::Stmt *Node, const Value &Place, int64_t, Access,
             const Term *) override;
  std::optional<Value> modelNewOrDelete(const clang::Expr *E) override;
  std::optional<Value> modelHostMemory(const Call &Made);
  std::optional<Value> modelVector(const Call &Made);
  Value allocate(Region Made, clang::QualType Type);
  Region *regionOf(const Object *Memory);
  Pointer pointerOf(const Value &Given, const clang::Expr *Written);
  void handOn(const Value &Given);

  HostCode &Host;
  HostTrace &Out;
  /// That no test so far has ended the program.
  const Term *Passed;
  /// What unseen code was given, and so may test.
  Variables Doubted;
  llvm::DenseMap<const Object *, Region *> LocalRegions;
  /// The global variables in use, and their first contents.
  std::vector<std::pair<Value, const Term *>> Globals;
};

/// The argument of a call or a construction, or null.
const clang::Expr *writtenArgument(const Call &Made, size_t Index);

} // namespace cudalint::kernel
