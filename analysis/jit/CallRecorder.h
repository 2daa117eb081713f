// Recognises the calls of entry points, records them, and shows them to the JIT
// trackers. It models their handles and their status itself.
#pragma once

#include "analysis/jit/JitCall.h"
#include "analysis/jit/Survey.h"

namespace cudalint::jit {

class CallRecorder : public Tracker {
public:
  CallRecorder(const Survey &Overview, llvm::ArrayRef<JitTracker *> Listeners,
               std::deque<JitCall> &Calls)
      : Overview(Overview), Listeners(Listeners), Calls(Calls) {}

  /// The calls of this run.
  std::vector<JitCall *> met() const;

  void onBind(const clang::Expr *E, Value &V, State &S) override;
  bool evalUndeclared(const clang::Expr *, llvm::StringRef Name,
                      Value &V) override;
  bool evalCall(const CallSyntax &Call, State &S, Outcomes &Out) override;
  bool trusts(const UnseenCall &Call, const State &S) const override;
  bool isRelevant(const clang::FunctionDecl *Function) const override {
    return Overview.isRelevant(Function);
  }
  bool owns(const Place *Object) const override {
    return Creators.contains(Object);
  }

private:
  JitCall &record(const EntryCall &Call, const CallSyntax &Written,
                  const Context *Where);
  void perform(EntryCall &Call, State &S, Outcomes &Out);

  const Survey &Overview;
  llvm::ArrayRef<JitTracker *> Listeners;
  std::deque<JitCall> &Calls;
  llvm::MapVector<std::pair<const clang::Expr *, const Context *>, JitCall *>
      Met;
  llvm::DenseMap<const Place *, JitCall *> Creators;
};

} // namespace cudalint::jit
