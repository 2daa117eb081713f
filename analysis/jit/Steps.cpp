// What the JIT entry points read, what they write, and how they fail.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

/// A step that fails after this many others is not followed as a failure.
constexpr size_t MaxFailures = 2;

Value Interpreter::output(const Expr *Call, ImageKind Image) {
  return Value::symbol(
      World.make({.Kind = Term::Output, .Origin = Call, .Image = Image}));
}

/// The parameter that an expression only passes on.
static const ParmVarDecl *forwardedParameter(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E->IgnoreParenCasts());
  if (Call && Call->getNumArgs() == 1 &&
      nameOf(Call->getDirectCallee()) == "forward")
    E = Call->getArg(0);
  return dyn_cast_or_null<ParmVarDecl>(namedDecl(E));
}

/// The call that decides about the options: where a wrapper gets them, or the
/// entry point itself, as a parameter, that is its caller's.
static SourceLocation decidingCall(CallSyntax Call, const Expr *Keys,
                                   const Context *Where) {
  const Expr *Passed = forwardedParameter(Call.Callee) ? Call.Callee : Keys;
  for (; Passed && Where->Call; Where = Where->Caller) {
    const ParmVarDecl *Parameter = forwardedParameter(Passed);
    std::optional<CallSyntax> Outer = callSyntax(Where->Call);
    if (!Parameter || !Outer ||
        Parameter->getFunctionScopeIndex() >= Outer->Arguments.size())
      break;
    Call = *Outer;
    Passed = Call.Arguments[Parameter->getFunctionScopeIndex()];
  }
  const Expr *Name = withoutWrapping(Call.Callee);
  return isa<RecoveryExpr>(Name) ? Name->getEndLoc() : Name->getExprLoc();
}

Step &Interpreter::stepAt(const EntryPoint &Entry, const CallSyntax &Call,
                          Exprs Arguments) {
  Step *&Known = Met[{Call.Whole, Current.Where}];
  if (!Known || Known->Entry != &Entry) {
    const Expr *Keys = Entry.Values >= 0 ? Arguments[Entry.Keys] : nullptr;
    Known = &Steps.emplace_back(
        Step{.Entry = &Entry,
             .Call = Call.Whole,
             .Where = Current.Where,
             .Arguments = {Arguments.begin(), Arguments.end()},
             .Loc = decidingCall(Call, Keys, Current.Where)});
  }
  return *Known;
}

/// The number of elements from a pointer to the end of its buffer, as the
/// path last saw it. That bounds the slots to read, but unlike bytesBehind() it
/// proves no overrun.
static std::optional<int64_t> lengthBehind(const Value &Pointer,
                                           const State &S) {
  const Place *Start = Pointer.Target;
  if (!Start || Start->Kind != Place::Element ||
      Start->Index == Place::AnyIndex)
    return std::nullopt;
  std::optional<int64_t> Length = S.lengthOf(Start->Parent).asNumber();
  return Length ? std::optional(*Length - Start->Index) : std::nullopt;
}

void Interpreter::readOptions(const Step &At, Arrival &Seen, State &S) {
  const EntryPoint &Entry = *At.Entry;
  if (Entry.Values < 0) {
    Seen.ErrorLog = Entry.From == Library::Driver ? LogRequest::Absent
                                                  : LogRequest::Present;
    return;
  }
  Seen.Count = read(At.Arguments[Entry.Count], S);
  Seen.Keys = read(At.Arguments[Entry.Keys], S);
  Seen.Values = read(At.Arguments[Entry.Values], S);
  std::optional<int64_t> KeysLength = lengthBehind(Seen.Keys, S);
  std::optional<int64_t> ValuesLength = lengthBehind(Seen.Values, S);
  Seen.IsMisaligned = isGrowable(Seen.Keys) && isGrowable(Seen.Values) &&
                      KeysLength != ValuesLength;
  std::optional<int64_t> Count = Seen.Count.asNumber();
  if (Seen.Keys.asNumber() == 0)
    Count = 0;
  bool KnowsAllKeys = Count && *Count <= MaxTrackedLength;
  bool HasLog = false;
  const Place *Keys = World.pointee(Seen.Keys);
  const Place *Values = World.pointee(Seen.Values);
  int64_t End = std::min({Count.value_or(MaxTrackedLength), MaxTrackedLength,
                          KeysLength.value_or(MaxTrackedLength)});
  KnowsAllKeys &= Count == End;
  for (int64_t Index = 0; Index < End; ++Index) {
    const Place *Item = World.offset(Values, Index);
    Slot Pair{S.load(World.offset(Keys, Index))};
    if (!Count && !Pair.Key.IsKey)
      break;
    if (Index < ValuesLength.value_or(MaxTrackedLength))
      Pair.Item = S.load(Item);
    Pair.Bytes = bytesBehind(Pair.Item, S);
    Pair.Home = Item;
    if (Pair.Key.Kind == Value::Number)
      Pair.Option = optionWithKey(Pair.Key.Int);
    else
      KnowsAllKeys = false;
    HasLog |=
        Pair.Key.asNumber() == ErrorLogBufferKey && Pair.Item.asNumber() != 0;
    if (Pair.Option && Pair.Option->IsOverwritten)
      S.store(Item, output(At.Call));
    Seen.Slots.push_back(Pair);
  }
  Seen.ErrorLog = HasLog         ? LogRequest::Present
                  : KnowsAllKeys ? LogRequest::Absent
                                 : LogRequest::Unknown;
  measureArrays(At, Seen, S);
  readAppendedOptions(Seen, S);
}

/// Containers that are passed whole end with the same option, however many they
/// held before.
void Interpreter::readAppendedOptions(Arrival &Seen, const State &S) {
  auto IsStart = [](const Value &Array) {
    return Array.Target && Array.Target->Kind == Place::Element &&
           Array.Target->Index == 0;
  };
  if (!Seen.Count.Sym || !IsStart(Seen.Keys) || !IsStart(Seen.Values))
    return;
  const Place *Keys = Seen.Keys.Target->Parent,
              *Values = Seen.Values.Target->Parent;
  if (!Seen.Count.isSameAs(S.lengthOf(Keys)) &&
      !Seen.Count.isSameAs(S.lengthOf(Values)))
    return;
  llvm::SmallVector<Value> LastKeys = tailOf(Keys, S),
                           LastItems = tailOf(Values, S);
  if (LastKeys.size() != LastItems.size())
    return;
  for (auto [Key, Item] : llvm::zip(LastKeys, LastItems))
    if (Key.Kind == Value::Number)
      Seen.Appended.push_back({Key, Item, optionWithKey(Key.Int)});
}

static ImageKind kindOfLinkInput(Library From, int64_t Type) {
  // CUjitInputType and nvJitLinkInputType. Intermediate code counts as PTX, as
  // it is compiled too.
  constexpr int64_t DriverPtx = 1, DriverNvvm = 5;
  constexpr int64_t LinkerPtx = 2, LinkerLtoIr = 3, LinkerAny = 10;
  if (From == Library::Driver)
    return Type == DriverPtx || Type == DriverNvvm ? ImageKind::Ptx
                                                   : ImageKind::Binary;
  if (Type == LinkerAny)
    return ImageKind::Unknown;
  return Type == LinkerPtx || Type == LinkerLtoIr ? ImageKind::Ptx
                                                  : ImageKind::Binary;
}

void Interpreter::readImage(const Step &At, Arrival &Seen, State &S) {
  const EntryPoint &Entry = *At.Entry;
  if (Entry.Image < 0 || Entry.Does == Role::Complete)
    return;
  const Expr *Argument = At.Arguments[Entry.Image];
  Value Image = read(Argument, S);
  Seen.Image = contentOf(Value::pointer(World.pointee(Image)), S);
  // The model cannot follow such a test, which may have sent PTX elsewhere.
  if (!S.SortsImages || Seen.Image->Image != ImageKind::Ptx)
    Seen.Input = Seen.Image->Image;
  if (Entry.InputType >= 0)
    if (std::optional<int64_t> Type =
            read(At.Arguments[Entry.InputType], S).asNumber())
      if (ImageKind Kind = kindOfLinkInput(Entry.From, *Type);
          Kind != ImageKind::Unknown)
        Seen.Input = Kind;
  readEnding(World.pointee(Image), Seen, S);
  if (Seen.Input == ImageKind::Unknown)
    forEachNode(Argument, [&](const Stmt *Node) {
      if (isa<DeclRefExpr, MemberExpr>(Node) &&
          namesBinaryImage(spelledName(cast<Expr>(Node), AST)))
        Seen.Input = ImageKind::Binary;
    });
}

void Interpreter::forkOnStatus(const Expr *Call, Failure Failed, State S,
                               Outcomes &Out) {
  // A wrapper may report success in a way of its own.
  QualType Type = Call->getType();
  bool IsStatus =
      Type->isDependentType() ||
      (Type->isIntegralOrEnumerationType() && !Type->isBooleanType());
  Value Status = output(Call);
  // A step that runs again overwrites the log of its earlier failure.
  llvm::erase_if(S.Failures, [&](const Failure &Earlier) {
    return (Earlier.Failed == Failed.Failed && Call == Failed.Failed->Call) ||
           Earlier.Failed->MayReadLog;
  });
  State Failing = S;
  Failing.assume(Status, true);
  if (!Failed.Failed->Arrivals.back().Archs.empty())
    Failing.FailedCompile = Failed.Failed;
  if (Failing.Failures.size() < MaxFailures)
    Failing.Failures.push_back(Failed);
  bindResult(Call, IsStatus ? Status : World.unknown(Call), Failing);
  bindResult(Call, IsStatus ? Value::number(0) : World.unknown(Call), S);
  // A wrapper without a status can only throw or end the program.
  if (!IsStatus)
    Out.Thrown.push_back(Failing);
  Out.Normal.push_back(std::move(S));
  Out.Normal.push_back(std::move(Failing));
}

static Value errorLogIn(const Arrival &Seen) {
  for (const Slot &Pair : Seen.Slots)
    if (Pair.Key.asNumber() == ErrorLogBufferKey)
      return Pair.Item;
  return {};
}

void Interpreter::performStep(Step &At, State S, Outcomes &Out) {
  const EntryPoint &Entry = *At.Entry;
  Arrival Seen;
  readOptions(At, Seen, S);
  findDeadOptions(At, Seen, S);
  readImage(At, Seen, S);
  if (Entry.Keys >= 0 && Entry.From != Library::Driver)
    readArchFlags(At, Seen, S);
  noteAttempt(At, Seen, S);
  Value Log = errorLogIn(Seen);
  Failure Failed{.Failed = &At, .Image = Seen.Image};
  At.Arrivals.push_back(std::move(Seen));

  const Place *Handle = nullptr;
  if (Entry.Handle >= 0)
    Handle = World.pointee(read(At.Arguments[Entry.Handle], S));
  if (Entry.Does == Role::Create || Entry.Does == Role::LazyLoad) {
    const Place *Made = allocate(At.Call, Value::number(1), Value(), S).Target;
    Makers[Made] = &At;
    S.store(World.attribute(Made, Place::Log), Log);
    S.store(Handle, Value::pointer(Made));
    if (Entry.From == Library::Driver && Entry.Does == Role::Create)
      lendOptions(At, Made, At.Arrivals.back(), S);
  } else if (Entry.Does == Role::Load) {
    S.store(World.pointee(read(At.Arguments[0], S)), output(At.Call));
  } else {
    At.Link = Makers.lookup(Handle);
    useLink(At, Handle, S);
    Log = At.Link ? S.load(World.attribute(Handle, Place::Log)) : Value();
  }
  if (Entry.Does == Role::Complete && Entry.Image >= 0) {
    S.store(World.pointee(read(At.Arguments[Entry.Image], S)),
            output(At.Call, ImageKind::Binary));
    S.store(World.pointee(read(At.Arguments.back(), S)), output(At.Call));
  }

  if (Entry.From != Library::Driver)
    Failed.Log = Handle->buffer();
  else if (Log.Kind == Value::Pointer || Log.Kind == Value::Symbol)
    Failed.Log = World.pointee(Log)->buffer();
  // Creating compiles nothing, so its failure leaves nothing in the log.
  if (Entry.Does == Role::Create ||
      (!Failed.Log &&
       (Entry.Does == Role::Add || Entry.Does == Role::Complete))) {
    bindResult(At.Call, output(At.Call), S);
    Out.Normal.push_back(std::move(S));
    return;
  }
  if (Entry.From == Library::Driver && Failed.Log) {
    // Where the slot points to a pointer, nobody can say what the log is.
    if (Log.Target && Log.Target->Kind != Place::Element)
      At.MayReadLog = true;
    else
      S.fill(Failed.Log, output(At.Call));
  }
  forkOnStatus(At.Call, Failed, std::move(S), Out);
}

void Interpreter::callEntryPoint(const EntryPoint &Entry,
                                 const CallSyntax &Call, Exprs Arguments,
                                 State S, Outcomes &Out) {
  if (Entry.isStep())
    return performStep(stepAt(Entry, Call, Arguments), std::move(S), Out);

  const Place *Handle = World.pointee(read(Arguments[Entry.Handle], S));
  switch (Entry.Does) {
  case Role::UseLibrary:
    S.store(World.pointee(read(Arguments[0], S)), output(Call.Whole));
    if (const Place *Log = S.load(World.attribute(Handle, Place::Log)).Target;
        Log && Makers.contains(Handle))
      return forkOnStatus(Call.Whole, {Makers[Handle], Log->buffer()},
                          std::move(S), Out);
    break;
  case Role::GetErrorLog:
    // Handles are easily lost track of, so any log of this library will do.
    for (const Failure &Pending : S.Failures)
      if (Step &Failed = *Pending.Failed; Failed.Entry->From == Entry.From) {
        Failed.MayReadLog = true;
        Failed.FetchesOwnLog |= Failed.Where == Current.Where;
      }
    S.fill(World.pointee(read(Arguments[1], S))->buffer(), output(Call.Whole));
    break;
  case Role::GetPtx:
  case Role::GetCubin:
    S.fill(World.pointee(read(Arguments[Entry.Image], S))->buffer(),
           output(Call.Whole, Entry.Does == Role::GetPtx ? ImageKind::Ptx
                                                         : ImageKind::Binary));
    break;
  case Role::Destroy:
    llvm::erase_if(S.Loans,
                   [&](const Loan &Lent) { return Lent.Handle == Handle; });
    if (Entry.From != Library::Driver)
      for (Failure &Pending : S.Failures)
        Pending.IsLogDestroyed |=
            Pending.Log == World.pointee(S.load(Handle))->buffer();
    break;
  default:
    break;
  }
  bindResult(Call.Whole, output(Call.Whole), S);
  Out.Normal.push_back(std::move(S));
}

} // namespace cudalint::jit
