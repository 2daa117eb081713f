#include "analysis/jit/JitRun.h"

#include "analysis/jit/JitModel.h"
#include "analysis/jit/Programs.h"
#include "analysis/jit/Unreached.h"

using namespace clang;

namespace cudalint::jit {

JitRun::JitRun(Program &Code, const Survey &Overview, const Dependences &Known,
               std::deque<JitCall> &Calls, Budget Allowed)
    : Calls(Calls), Earlier(Calls.size()), Model(Overview.compiles()),
      Run(Code, Allowed) {
  llvm::append_values(Trackers, recordCalls(Overview, Trackers, Calls),
                      trackOptions(), trackImages(), trackTermination(),
                      trackLifetimes(), trackLogs(),
                      trackCapability(Overview.compiles()), trackPrograms(),
                      trackInputs(Known, OnCallers));
  Run.add(Model);
  for (const auto &Each : Trackers)
    Run.add(*Each);
}

void JitRun::runFrom(const FunctionDecl *Root) {
  Run.explore(Root);
  conclude();
}

void JitRun::runWide(const FunctionDecl *Root) {
  Run.IsWide = true;
  runFrom(Root);
}

void JitRun::runParts(const FunctionDecl *Root, const Blocks *Starts) {
  Run.explore(Root, *Starts);
  conclude();
  for (JitCall &Call : met())
    Call.IsConclusive = false;
}

void JitRun::runInitializer(const ValueDecl *Decl) {
  State S(Run);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Decl->getDeclContext());
      Class && isa<FieldDecl>(Decl))
    Run.construct(Class, anyObject());
  else
    initializeAlone(S.World->variable(Decl, nullptr), Decl, initializerOf(Decl),
                    S);
  conclude();
}

void JitRun::runOnNewObject(const CXXMethodDecl *Method) {
  const Place *This = anyObject();
  runSetUp(Method, This, Run.construct(Method->getParent(), This));
}

void JitRun::runAfter(const FunctionDecl *Root, const FunctionDecl *Setup) {
  const Place *This = anyObject();
  runSetUp(Root, Setup->getParent() == Root->getParent() ? This : anyObject(),
           Run.runRoot(Setup, This, State(Run)).Normal);
}

void JitRun::conclude() {
  for (const auto &Each : Trackers)
    Each->conclude(Run, met());
}

void JitRun::runSetUp(const FunctionDecl *Root, const Place *This,
                      States Paths) {
  for (State &S : Paths)
    if (llvm::count_if(Trackers, [&](auto &T) { return T->isSetUp(S); }))
      Run.runRoot(Root, This, std::move(S));
  for (JitCall &Call : met())
    Call.FollowsSetup = true;
  for (const auto &Each : Trackers)
    Each->concludeAfterSetup(Run, met());
}

} // namespace cudalint::jit
