// One run of the engine with all trackers, and the places where it can start.
#pragma once

#include "analysis/jit/Inputs.h"
#include "analysis/jit/Survey.h"
#include "analysis/symbolic/library/Library.h"

namespace cudalint::jit {

class JitRun {
public:
  /// The run adds the JIT calls that it meets to \p Calls.
  JitRun(Program &Code, const Survey &Overview, const Dependences &Known,
         std::deque<JitCall> &Calls, Budget Allowed);

  void runFrom(const clang::FunctionDecl *Root);
  void runWide(const clang::FunctionDecl *Root);
  /// Nothing is known of what came before, so no call is conclusive.
  void runParts(const clang::FunctionDecl *Root, const Blocks *Starts);
  void runInitializer(const clang::ValueDecl *Decl);
  /// Runs a member function right after each constructor of its class.
  void runOnNewObject(const clang::CXXMethodDecl *Method);
  void runAfter(const clang::FunctionDecl *Root,
                const clang::FunctionDecl *Setup);

  const Engine &engine() const { return Run; }
  Dependence onCallers() const { return OnCallers; }
  void discardCalls() { Calls.resize(Earlier); }

private:
  void conclude();
  /// Others may run in between, so the calls found are never conclusive.
  void runSetUp(const clang::FunctionDecl *Root, const Place *This,
                States Paths);
  JitCalls met() { return llvm::drop_begin(Calls, Earlier); }
  const Place *anyObject() { return Run.Code.World.callersObject(); }

  std::deque<JitCall> &Calls;
  const size_t Earlier;
  Dependence OnCallers = Dependence::None;
  JitTrackers Trackers;
  LibraryModel Model;
  Engine Run;
};

} // namespace cudalint::jit
