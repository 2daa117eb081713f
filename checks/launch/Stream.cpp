#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"
#include "checks/launch/Arguments.h"

using namespace clang;

namespace cudalint {
using namespace kernel;
namespace {

bool isWork(const Operation &Made) {
  return Made.What == Operation::Launches || Made.What == Operation::Copies ||
         Made.What == Operation::Fills || Made.What == Operation::Enqueues;
}

bool isOnOtherStream(const Operation &Made) {
  return isWork(Made) && Made.On == Operation::OtherStream;
}

bool isOnDefault(const Operation &Made) {
  return Made.On == Operation::DefaultStream ||
         Made.On == Operation::NamedDefault;
}

bool recordsEvent(const Operation &Made) {
  return Made.Name.contains("EventRecord");
}

/// Whether \p Inner happens during the call \p Outer.
bool isInside(const Operation &Inner, const Operation &Outer) {
  for (const CallChain *Link = Inner.At.Through; Link; Link = Link->Caller)
    if (Spot{Link->Call, Link->Caller} == Outer.At)
      return true;
  return false;
}

/// The pointers of an operation that the GPU follows.
ArrayRef<Pointer> deviceSideOf(const Operation &Made) {
  ArrayRef<Pointer> All = Made.Pointers;
  if (Made.What != Operation::Copies || !Made.Blocks)
    return All;
  const Term *Kind = Made.Number.Value;
  if (Made.Name.ends_with("HtoD") || (Kind && Kind->is(HostToDevice)))
    return All.take_front();
  return Made.Name.ends_with("DtoH") || (Kind && Kind->is(DeviceToHost))
             ? All.take_back()
         : Kind && Kind->is(HostToHost) ? ArrayRef<Pointer>()
                                        : All;
}

/// Work on the default stream, and the function around it that has another.
struct Suspect {
  const HostTrace &Run;
  const Operation &Made;
  const FunctionDecl &Owner;

  bool isOwners(const Operation &Other) const {
    return llvm::is_contained(Run.functionsAround(Other.At), &Owner);
  }
  /// What the owner does before and after it.
  ArrayRef<Operation> before() const {
    const Operation *First = &Made;
    while (First != Run.Operations.data() && isOwners(First[-1]))
      --First;
    return {First, &Made};
  }
  ArrayRef<Operation> after() const {
    return ArrayRef(Run.Operations)
        .drop_front(&Made - Run.Operations.data() + 1)
        .take_while([&](const Operation &Other) { return isOwners(Other); });
  }

  bool followsTestOfStream() const {
    return llvm::any_of(variablesOf(Made.Condition), [&](const Term *Input) {
      return Run.StreamsExist.contains(Input);
    });
  }

  /// Whether the callee that is handed the default stream is seen not to use
  /// it.
  bool isIdleHelper() const {
    const FunctionDecl *Callee = nullptr;
    if (const auto *Call = dyn_cast<CallExpr>(Made.At.Node))
      Callee = Call->getDirectCallee();
    return Made.IsHelper && (!Callee || Callee->hasBody()) &&
           llvm::none_of(after(), [&](const Operation &Other) {
             return isInside(Other, Made) && isOnOtherStream(Other);
           });
  }

  bool isTiedByEvents() const {
    bool HasWork = false, HasEvent = false;
    for (const Operation &Other : ArrayRef(before().begin(), after().end())) {
      if (Other.What == Operation::Orders && (isOnDefault(Other) || HasEvent))
        return true;
      if (isWork(Other) && isOnDefault(Other))
        (recordsEvent(Other) ? HasEvent : HasWork) |=
            !recordsEvent(Other) || HasWork;
    }
    return false;
  }

  /// Whether it may overtake what the stream was given before.
  bool mayComeEarly() const {
    ArrayRef<Pointer> Used = deviceSideOf(Made);
    for (const Operation &Other : llvm::reverse(before())) {
      if (Other.What == Operation::Waits)
        return false;
      auto IsUsed = [&](const Pointer &Theirs) {
        return Theirs.Into &&
               llvm::is_contained(
                   llvm::map_range(Used, std::mem_fn(&Pointer::Into)),
                   Theirs.Into);
      };
      if (isOnOtherStream(Other) &&
          (recordsEvent(Made) || llvm::any_of(Other.Pointers, IsUsed)))
        return true;
    }
    return llvm::any_of(Used, std::mem_fn(&Pointer::IsCallers));
  }

  /// Whether the stream's later work may overtake it.
  bool mayComeLate() const {
    if (Made.Blocks)
      return false;
    for (const Operation &Other : after()) {
      if (isInside(Other, Made))
        continue;
      if (isOnOtherStream(Other))
        return true;
      if ((Other.What == Operation::Waits &&
           Other.On != Operation::OtherStream) ||
          Other.Blocks ||
          (Other.What == Operation::Unseen && Other.At != Made.At))
        return false;
    }
    return true;
  }
};

void judgeDefault(Pass &P, Reporter &Out, const HostCode &Host,
                  const HostTrace &Run, const Operation &Made) {
  const ParmVarDecl *Given = nullptr;
  int Streams = 0;
  auto Around = Run.functionsAround(Made.At);
  for (const FunctionDecl *Function : Around)
    if (!Given)
      for (const ParmVarDecl *Parameter : Function->parameters())
        if (isStream(Parameter->getType()) && !Streams++)
          Given = Parameter;
  const FunctionDecl *Owner = Given
                                  ? cast<FunctionDecl>(Given->getDeclContext())
                                  : Run.operatorAround(Made.At);
  if (!Owner)
    return;
  Suspect Work{Run, Made, *Owner};
  if (Work.followsTestOfStream() || Work.isIdleHelper() ||
      Work.isTiedByEvents() || !(Work.mayComeEarly() || Work.mayComeLate()) ||
      !Host.mayHappen(Made))
    return;
  std::string What = Made.Launched       ? kernelName(Made) + " is launched"
                     : Made.Name.empty() ? "this call works"
                                         : "'" + Made.Name.str() + "' works";
  Finding &Fault = Out.report(
      Host.siteOf(Made, Owner), "default stream",
      What + " on the default stream, which need not keep in order with " +
          (Given ? "the one that " + quotedName(*Owner) + " is given"
                 : "PyTorch's current one"));
  if (Given)
    Fault.Notes.push_back(
        P.note(Given->getLocation(), "the stream is given here"));
  if (Streams < 2)
    offerStream(P, Fault, Made, Run.functionAt(Made.At), Given);
}

/// A stream that is cast to an integer compiles as the size.
bool judgePosition(Pass &P, Reporter &Out, const HostCode &Host,
                   const Operation &Made) {
  const Expr *Size = Made.Bytes.Written;
  if (!Size || !isStream(Size->IgnoreParenCasts()->getType()))
    return false;
  Finding &Fault = Out.report(
      Host.siteOf(Made), "position",
      "this stream stands where the size of dynamic shared memory belongs, so "
      "the launch is refused unless it is the default stream");
  FixBuilder Fix(P, "move the stream", /*Safe=*/false);
  Fix.replace(Size, "0, " + textOf(P, Size->IgnoreParenCasts()));
  if (!Made.Stream || Made.Stream->isDefaultArgument())
    Fix.offer(Fault);
  return true;
}

void run(Pass &P, Reporter &Out) {
  const HostCode &Host = P.analysis<HostCode>();
  for (const HostTrace &Run : Host.Traces)
    for (const Operation &Made : Run.Operations)
      if (!(Made.Launched && judgePosition(P, Out, Host, Made)) &&
          isWork(Made) && Made.On == Operation::DefaultStream)
        judgeDefault(P, Out, Host, Run, Made);
}

} // namespace

extern const Check StreamCheck{.Name = "cuda-launch-stream",
                               .Level = Severity::Warning,
                               .RunsOn = Side::Host,
                               .Words = {"cudalaunch", "culaunch", "cudamemcpy",
                                         "cudamemset", "cumemcpy", "cumemset",
                                         "cudaeventrecord", "cueventrecord"},
                               .Run = run};

} // namespace cudalint
