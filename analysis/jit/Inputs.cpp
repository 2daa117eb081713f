#include "analysis/jit/Inputs.h"

#include "analysis/host/Capability.h"
#include "analysis/jit/ArchFlags.h"
#include "analysis/jit/Logs.h"
#include "analysis/jit/Options.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint::jit {

/// Calls that are nested less deeply are entered even if their arguments tell
/// nothing, as what they leave behind may matter.
constexpr unsigned AlwaysEnteredDepth = 4;

/// A path that has branched on something of the root's caller.
static const Marks AsksCaller = newMark();
/// The capability, and the texts and lists that hold it.
static const Marks HoldsCapability = newMark();

/// Whether the parts of an object hold nothing but handles that calls have
/// made.
static bool hasBlankParts(const Place *Whole, const State &S) {
  S.Run->scan(Whole->Parts.size());
  return llvm::all_of(Whole->Parts, [&](const Place *Part) {
    const Value *V = S.Cells.find(Part);
    return (!V ||
            (V->Sym && V->Sym->Kind == Term::Output && !V->Sym->Marked)) &&
           hasBlankParts(Part, S);
  });
}

/// Whether no more is known of a value than of a root's argument.
static bool isBlank(const Value &V, const State &S) {
  if (!V.Original.isNull() || V.Kind == Value::Function || V.asNumber())
    return false;
  const Term *Content = V.Target ? S.termIn(V.buffer()) : V.Sym;
  if (!Content || (Content->Marked & ~FromCaller) || Content->Cause ||
      !Content->Holds.empty() || !Content->Pieces.empty() ||
      (Content->Kind != Term::Unknown && Content->Kind != Term::Part))
    return false;
  const Place *Object = V.Target ? V.Target : Content->Pointee;
  return !Object || (hasBlankParts(Object->buffer(), S) &&
                     (V.Target || !S.Cells.contains(Object->buffer())));
}

/// Whether it takes knowledge of the image to find a fault: a load without
/// options must be shown PTX, and bytes in memory may lack their NUL.
static bool needsImage(const EntryPoint &Entry, const Value &Image) {
  if (Entry.From != Library::Driver || Entry.Does == Role::Complete)
    return false;
  const Place *Buffer = Image.buffer();
  bool IsString = Buffer && !Buffer->Type.isNull() && isString(Buffer->Type);
  return Entry.Values < 0 || (!IsString && !Entry.Name.ends_with("File"));
}

/// Whether a node is a text with an architecture in it, such as "sm_52".
static bool spellsArch(const Stmt *Node) {
  const auto *Text = dyn_cast<StringLiteral>(Node);
  return Text &&
         llvm::any_of(
             ArrayRef<StringRef>{"sm_", "compute_"}, [&](StringRef Prefix) {
               StringRef Rest =
                   Text->getBytes().take_front(128).split(Prefix).second;
               return !Rest.empty() && llvm::isDigit(Rest.front());
             });
}

namespace {

/// The functions that lead to a question about a device, or to the name of an
/// architecture.
struct ArchSources {
  explicit ArchSources(Pass &P) {
    auto NumberIn = [&](const Expr *E) { return constantOf(E, P.ast()); };
    for (const FunctionDecl *Function : P.userFunctions())
      forEachNode(Function, [&](const Stmt *Node) {
        std::optional<CallSyntax> Call = callSyntax(Node);
        if (Call ? deviceQueryIn(*Call, P.ast(), NumberIn).Outputs > 0
                 : isMajorOfDevice(referencedDecl(Node)) || spellsArch(Node))
          Functions.insert(Function->getCanonicalDecl());
      });
    P.analysis<CrossReferences>().addCallers(Functions);
  }

  FunctionSet Functions;
};

/// Where the inputs of one kind come from.
class Origins {
public:
  enum Kinds { OptionArrays, Flags, ImagesAndHandles };

  explicit Origins(Kinds Kind) : Kind(Kind) {}

  void trace(const Value &V, State &S) {
    trace(V.Sym, S);
    if (!V.Target)
      return;
    const Place *Root = V.Target->root();
    if (Root->isStatic())
      Globals.insert(Root->Decl);
    else if (Root->Kind == Place::Foreign)
      trace(Root->Initial, S);
    if (Kind != OptionArrays)
      trace(S.load(V.buffer()).Sym, S);
    else if (V.index())
      trace(S.Cells.lookup(V.buffer()->part(Place::Length)).Sym, S);
  }

  /// One element without a value of its own stands for all of those.
  void traceArray(const Value &Pointer, std::optional<int64_t> Count,
                  State &S) {
    if ((!Pointer.Target && !Pointer.Sym) || Count == 0)
      return;
    trace(Pointer, S);
    for (int64_t Index = 0; Index != Count; ++Index) {
      const Place *Element = S.pointee(Pointer)->offset(Index);
      trace(S.load(Element), S);
      if (!S.Cells.contains(Element))
        break;
    }
  }

  /// Has the run depend on the gaps behind the inputs that \p MayHideFault.
  /// \p Skips are those in which a function or a table was skipped.
  Dependence conclude(Engine &Run, ArrayRef<const Gap *> Skips,
                      llvm::function_ref<bool(const Gap *)> MayHideFault = {}) {
    for (const ValueDecl *Global : Globals)
      traceGlobal(Global, Run, Skips);
    for (const Gap *Open : Gaps)
      if (matters(Open->Reached) && (!MayHideFault || MayHideFault(Open)))
        Run.dependOn(Open);
    return IsShared  ? Dependence::OnMore
           : IsGiven ? Dependence::OnArguments
                     : Dependence::None;
  }

  /// Whether the root's arguments have a say.
  bool IsGiven = false;

private:
  /// Whether a limit can hide something of these inputs. The bytes of an image
  /// are unknown after any loop and in any table, and recursion makes a text as
  /// a loop of unknown length does.
  bool matters(Limit Reached) const {
    if (Reached == Limit::Loop || Reached == Limit::Length)
      return Kind != ImagesAndHandles;
    return Reached != Limit::Recursion || Kind == OptionArrays;
  }

  void trace(const Term *Start, State &S) {
    SmallVector<const Term *> Pending{Start};
    while (!Pending.empty()) {
      const Term *Next = Pending.pop_back_val();
      if (!Next)
        continue;
      IsGiven |= Next->has(FromCaller);
      // A list of flags holds pointers to their texts.
      bool MayPoint = Kind == Flags && Next->Kind != Term::Opaque;
      if (!(MayPoint || Next->Cause || Next->has(FromGlobal)) ||
          !Traced.insert(Next).second)
        continue;
      S.Run->spend(1);
      if (Next->Cause)
        Gaps.insert(Next->Cause);
      if (Next->Kind == Term::Global)
        Globals.insert(Next->Decl);
      if (Next->Kind == Term::Address && MayPoint)
        Pending.push_back(S.load(Next->Holds[0]->buffer()).Sym);
      if (Next->Kind != Term::Opaque || Next->Cause)
        llvm::append_range(Pending, Next->Operands);
      llvm::append_range(Pending, Next->Pieces);
    }
  }

  /// A function that is skipped changes no global, and a table that is skipped
  /// keeps its first, unknown value.
  void traceGlobal(const ValueDecl *Global, Engine &Run,
                   ArrayRef<const Gap *> Skips) {
    const CrossReferences &References = Run.Code.References;
    QualType Type = Global->getType();
    ArrayRef<const Decl *> Users = References.usersOf(Global);
    FunctionSet Changers;
    if (!Type.isConstant(Run.Code.P.ast()) && Users.size() > 1)
      for (const Decl *User : Users)
        if (!Type->isArithmeticType() ||
            References.writesGlobals(cast<FunctionDecl>(User)))
          Changers.insert(User);
    IsShared |= !Changers.empty();
    if (Skips.empty())
      return;
    References.addCallers(Changers);
    Run.scan(Changers.size() + Skips.size());
    for (const Gap *Open : Skips)
      if (declaresSameEntity(Open->Skipped, Global) ||
          (Open->Reached != Limit::Recursion &&
           Changers.contains(Open->Skipped->getCanonicalDecl())))
        Gaps.insert(Open);
  }

  const Kinds Kind;
  /// Whether other functions may change one of the globals.
  bool IsShared = false;
  llvm::DenseSet<const Term *> Traced;
  llvm::SetVector<const ValueDecl *> Globals;
  llvm::SetVector<const Gap *> Gaps;
};

class InputTracker : public JitTracker {
public:
  InputTracker(const Dependences &Known, Dependence &Found)
      : Known(Known), Found(Found) {}

  void mark(Term &New) const override {
    if (New.has(Capability) ||
        ((New.Kind == Term::Digits || New.Kind == Term::Either ||
          New.Kind == Term::Stored || New.Kind == Term::Part || New.Cause) &&
         New.anyOperandHas(HoldsCapability)) ||
        llvm::any_of(New.Pieces, [](const Term *Piece) {
          return Piece->has(HoldsCapability);
        }))
      New.Marked |= HoldsCapability;
  }

  void onBind(const Expr *E, Value &V, State &) override {
    HasSeenKey |= V.has(OptionKey);
    HasSeenCapability |= V.has(Capability);
    HasSeenArch |= spellsArch(E);
  }

  void onEscape(const Value &V, bool, State &S) override {
    const Gap *Open = S.Run->Skipping;
    if (!Open || !HasSeenCapability)
      return;
    PlaceSet Given;
    S.collectReachable(V, Given);
    SmallVector<const Place *> Pending(Given.getArrayRef());
    bool Holds = V.has(HoldsCapability);
    while (!Holds && !Pending.empty()) {
      const Place *Next = Pending.pop_back_val();
      Holds = S.Cells.lookup(Next).has(HoldsCapability) ||
              isDeviceProperties(Next->Type);
      llvm::append_range(Pending, Next->Parts);
    }
    if (Holds)
      GivenCapability.insert(Open);
  }

  void onAssume(const Term *Condition, bool, State &S) override {
    if (Condition->has(FromCaller))
      S.Marked |= AsksCaller;
  }

  /// The run from the callee itself has shown the same.
  bool isRedundant(const CallSyntax &Call, State &S) override {
    auto Callee = Known.find(Call.Function->getDefinition());
    if (S.frame().Where->Depth < AlwaysEnteredDepth || Callee == Known.end() ||
        Callee->second == Dependence::OnMore)
      return false;
    if (Callee->second == Dependence::None)
      return true;
    bool IsBlank = llvm::all_of(Call.operands(), [&](const Expr *Operand) {
      return isBlank(read(Operand, S), S);
    });
    OfOptions.IsGiven |= IsBlank;
    return IsBlank;
  }

  void onGap(const Gap &Open) override {
    if (Open.Skipped)
      Skips.insert(&Open);
  }

  void onEntryPoint(EntryCall &Call, State &S) override {
    if (!Call.Record)
      return;
    const EntryPoint &Entry = Call.Entry;
    auto Argument = [&](int Position) {
      return Position < 0 ? Value() : read(Call.Arguments[Position], S);
    };
    if (!Entry.createsHandle() && !Call.Creator)
      OfImages.trace(Argument(Entry.Handle), S);
    if (Value Image = Argument(Entry.Image); needsImage(Entry, Image))
      OfImages.traceArray(Image, 1, S);
    if (Entry.Does == Role::Compile) {
      OfFlags.trace(Argument(Entry.Count), S);
      OfFlags.traceArray(Argument(Entry.Keys), Argument(Entry.Count).asNumber(),
                         S);
    }
    if (Entry.Values < 0)
      return;
    const Options &Given = Call.Seen.get<Options>();
    OfOptions.trace(Given.Count, S);
    OfOptions.traceArray(Given.Keys, Given.Count.asNumber(), S);
    OfOptions.trace(Given.Values, S);
    for (const Slot &Pair :
         llvm::concat<const Slot>(Given.Slots, Given.Appended))
      OfOptions.trace(Pair.Item, S);
    // The arguments may choose among the options.
    OfOptions.IsGiven |=
        (S.Marked & AsksCaller) &&
        llvm::any_of(ArrayRef(Call.Record->Invocations).take_front(),
                     [&](const Invocation &First) {
                       return !First.get<Options>().Count.isSameAs(Given.Count);
                     });
  }

  void conclude(Engine &Run, const JitCalls &Met) override {
    auto Raise = [&](Dependence Least) { Found = std::max(Found, Least); };
    // A helper names no key, so it takes one from elsewhere to make a fault.
    Raise(OfOptions.conclude(Run, Skips.getArrayRef(), [&](const Gap *Open) {
      return HasSeenKey || Open->Reached == Limit::Length ||
             Known.contains(dyn_cast_or_null<FunctionDecl>(Open->Skipped));
    }));
    Raise(OfImages.conclude(Run, Skips.getArrayRef()));
    // Once the code limits the capability, no flag is at fault.
    if (llvm::any_of(Met, [](const JitCall &Call) {
          return !Call.get<ArchLimits>().MayBeLimited;
        }))
      Raise(OfFlags.conclude(Run, Skips.getArrayRef(), [&](const Gap *Open) {
        if (!isa_and_nonnull<FunctionDecl>(Open->Skipped))
          return HasSeenCapability || HasSeenArch;
        const auto *Skipped = cast<FunctionDecl>(Open->Skipped);
        return GivenCapability.contains(Open) ||
               Run.Code.P.analysis<ArchSources>().Functions.contains(
                   Skipped->getCanonicalDecl());
      }));
    for (const JitCall &Call : Met)
      if (Call.get<LogUse>().IsLeftToCaller)
        Raise(Dependence::OnMore);
  }

  void concludeAfterSetup(Engine &Run, const JitCalls &Met) override {
    conclude(Run, Met);
  }

private:
  const Dependences &Known;
  Dependence &Found;
  Origins OfOptions{Origins::OptionArrays}, OfFlags{Origins::Flags},
      OfImages{Origins::ImagesAndHandles};
  llvm::SetVector<const Gap *> Skips;
  llvm::DenseSet<const Gap *> GivenCapability;
  bool HasSeenKey = false, HasSeenCapability = false, HasSeenArch = false;
};

} // namespace

std::unique_ptr<JitTracker> trackInputs(const Dependences &Known,
                                        Dependence &Found) {
  return std::make_unique<InputTracker>(Known, Found);
}

} // namespace cudalint::jit
