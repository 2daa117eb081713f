#include "analysis/jit/ArchFlags.h"

#include "analysis/NameGuesses.h"
#include "analysis/host/Capability.h"

using namespace clang;

namespace cudalint::jit {

/// A number that depends on NVRTC's version.
static const Marks NvrtcVersion = newMark();
/// A path on which a branch has put a ceiling on the capability.
static const Marks Bounded = newMark();

static bool wrapsNvrtc(StringRef Name, StringRef Folded) {
  return Name.contains_insensitive("nvrtc") &&
         guess::wrappedName(Name).ends_with(Folded);
}

static bool asksForSupportedArchs(StringRef Name) {
  return wrapsNvrtc(Name, "nvrtcgetsupportedarchs");
}

/// Whether an object is the toolkit's answer, or was there before the code ran.
static bool isUntouched(const Term *Object) {
  while (Object->Kind == Term::Part)
    Object = Object->Operands[0];
  if (Object->Kind == Term::Either)
    return std::ranges::count(Object->Operands, Term::Output, &Term::Kind) > 0;
  return Object->Kind == Term::Output || Object->Kind == Term::Global ||
         (Object->Kind == Term::Unknown && !Object->Origin);
}

static bool growsWithCapability(const Term &New) {
  if (New.Kind == Term::Part)
    return isMajorOfDevice(New.Decl) && isUntouched(New.Operands[0]);
  if (New.isOperation(BO_Div) || New.isOperation(BO_Shl) ||
      New.isOperation(BO_Shr))
    return New.Operands[0]->has(Capability);
  return (New.Kind == Term::Either || New.isOperation(BO_Add) ||
          New.isOperation(BO_Mul) || New.isOperation(BO_Or)) &&
         New.anyOperandHas(Capability);
}

static bool boundsCapability(const Term *Condition, bool Truth) {
  if (Condition->has(Capability))
    return !Truth;
  if (!Condition->isOperation(BO_LT) &&
      !(Truth && Condition->isOperation(BO_EQ)))
    return false;
  return Condition->Operands[!Truth]->has(Capability) &&
         Condition->Operands[Truth]->Kind == Term::Constant;
}

/// The operation on the capability that a value is, or the negation of; or else
/// the capability itself; or null.
static const Term *aboutCapability(const Value &V) {
  const Term *Number = V.Sym;
  while (Number && Number->Kind == Term::Not)
    Number = Number->Operands[0];
  if (Number && Number->Kind == Term::Operation &&
      Number->anyOperandHas(Capability))
    return Number;
  return Number && Number->has(Capability) ? Number : nullptr;
}

static bool isTestOfCapability(const Value &V) {
  const Term *Test = aboutCapability(V);
  return Test && (Test->isOperation(BO_EQ) || Test->isOperation(BO_LT));
}

/// Whether a value, or the object that it points to, has the capability.
static bool holdsCapability(const Value &V, const State &S) {
  if (!V.Target)
    return aboutCapability(V);
  SmallVector<const Place *> Pending{V.Target};
  llvm::SmallPtrSet<const Place *, 16> Visited;
  while (!Pending.empty()) {
    const Place *Next = Pending.pop_back_val();
    if (!Next || !Visited.insert(Next).second)
      continue;
    S.Run->scan(1);
    Value Content = S.Cells.lookup(Next);
    if (isDeviceProperties(Next->Type) || aboutCapability(Content))
      return true;
    Pending.push_back(Content.Target);
    llvm::append_range(Pending, Next->Parts);
  }
  return false;
}

static bool spellsCapability(const Term *Text, const State &S) {
  return llvm::any_of(spell(Text, S, Capability),
                      std::mem_fn(&Spelling::MarkedNumber));
}

static bool onlyPrints(const CallSyntax &Call) {
  const auto *Shift = dyn_cast<BinaryOperator>(Call.Whole);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  return (Shift && Shift->getOpcode() == BO_Shl) ||
         (Operator && Operator->getOperator() == OO_LessLess) ||
         llvm::any_of(Call.Arguments, [](const Expr *Argument) {
           const StringLiteral *Text = literalIn(Argument);
           return Text && (Text->getBytes().contains('%') ||
                           Text->getBytes().contains("{}"));
         });
}

/// Whether a call may decide if a text names a supported architecture.
static bool judgesText(const CallSyntax &Call, StringRef Name) {
  if (Call.Object && isString(Call.Object->getType()))
    return Name == "compare";
  // A map by name is most often a cache of modules.
  if (Call.Object && standardClassName(Call.Object->getType()).ends_with("map"))
    return false;
  QualType Result = Call.Whole->getType();
  return (!Result.isNull() && Result->isBooleanType()) ||
         isOneOf(Name, {"find", "count", "strcmp", "stoi", "atoi", "strtol"}) ||
         guess::validates(Name);
}

/// Drops the name of the architecture option, and what separates it from its
/// value.
static bool consumeArchOption(StringRef &Flag) {
  if (!Flag.consume_front("-arch") && !Flag.consume_front("--gpu-architecture"))
    return false;
  Flag = Flag.ltrim("= ");
  return true;
}

static Spellings archsIn(Spellings Flags) {
  // The option and its value may also be two flags.
  bool IsSplit = llvm::any_of(Flags, [](const Spelling &Flag) {
    StringRef Text = Flag.Text;
    return consumeArchOption(Text) && Text.empty();
  });
  Spellings Archs;
  for (Spelling &Flag : Flags) {
    StringRef Text = Flag.Text;
    if (consumeArchOption(Text) ? Text.empty()
                                : !IsSplit || !(Text.starts_with("sm_") ||
                                                Text.starts_with("compute_")))
      continue;
    Flag.Text = Text.str();
    Archs.push_back(std::move(Flag));
  }
  return Archs;
}

static Spellings readFlags(const Place *First, std::optional<int64_t> Count,
                           const State &S, bool &IsCut) {
  SmallVector<const Place *> Elements;
  if (Count && *Count <= MaxPlainLength)
    for (int64_t Index = 0; Index < *Count; ++Index)
      Elements.push_back(First->offset(Index));
  else
    Elements = S.elementsFrom(First);
  Spellings Flags;
  for (const Place *Flag : Elements) {
    Value Pointer = S.load(Flag);
    for (Spelling &Way : spell(S.termOf(Pointer), S, Capability, &IsCut)) {
      // Equal literals share a term, which names only the first of them.
      if (Pointer.Target && Pointer.Source &&
          isa<StringLiteral>(Pointer.Source->IgnoreParenCasts()))
        Way.FirstDigit = Pointer.Source;
      Flags.push_back(std::move(Way));
    }
  }
  return Flags;
}

static bool wasTried(const JitCall &Call, const Spelling &Arch) {
  return llvm::any_of(Call.each<ArchFlags>(), [&](const ArchFlags &Earlier) {
    return std::ranges::count(Earlier.Archs, Arch.Text, &Spelling::Text) > 0;
  });
}

namespace {

class CapabilityTracker : public JitTracker {
public:
  explicit CapabilityTracker(bool Compiles) : Compiles(Compiles) {}

  void mark(Term &New) const override {
    if (growsWithCapability(New))
      New.Marked |= Capability;
    if (New.anyOperandHas(NvrtcVersion))
      New.Marked |= NvrtcVersion;
  }

  void onBind(const Expr *E, Value &V, State &S) override {
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (!Member || !V.Target || !isMajorOfDevice(Member->getMemberDecl()))
      return;
    Holders.insert(Member->getMemberDecl());
    if (const Term *Whole = S.load(V.Target->Parent).Sym;
        !Whole || Whole->Kind != Term::Output)
      Inherited.insert(Member->getMemberDecl());
  }

  void onAssign(const Place *To, Value &V, QualType, State &) override {
    if (V.has(Capability) && To->Decl)
      Holders.insert(To->Decl);
  }

  /// A static object outlives the run, so others may limit its member.
  void onRead(const Place *From, State &S) override {
    if (From->Kind == Place::Field && From->Decl && From->isStatic() &&
        S.Cells.lookup(From).has(Capability))
      Inherited.insert(From->Decl);
  }

  void onUnfollowed(const Value &Number) override {
    MayBeLimited |= Number.has(Capability);
  }

  void onOperation(BinaryOperatorKind Opcode, const Value &Left,
                   const Value &Right) override {
    // As in `known |= each == capability`.
    MayBeLimited |= isTestOfCapability(Left) || isTestOfCapability(Right);
    if (Left.has(Capability) == Right.has(Capability))
      return;
    if (Opcode == BO_EQ || Opcode == BO_LT)
      MayBeLimited |= !Left.asNumber() && !Right.asNumber();
    else
      MayBeLimited |= Opcode == BO_Sub || Opcode == BO_And ||
                      (Opcode == BO_Shl && Right.has(Capability));
  }

  void onAssume(const Term *Condition, bool Truth, State &S) override {
    AsksNvrtc |= Condition->has(NvrtcVersion);
    if (boundsCapability(Condition, Truth))
      S.Marked |= Bounded;
  }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override {
    return evalQuery(Call, S) || evalFloor(Call, S);
  }

  void onUnseenCall(UnseenCall &Call, State &S) override {
    // A function that calls itself after a failure does so to try another way.
    if (JitCall *Failed = S.get<Path>().FailedCompile;
        Failed && Call.Syntax.Callee)
      for (const Context *Where = S.frame().Where; Where; Where = Where->Caller)
        Failed->edit<ArchLimits>().IsRetried |=
            declaresSameEntity(Where->Function, Call.Syntax.Function);
    if (!Compiles || Holders.empty() || MayBeLimited ||
        Call.Owner == UnseenCall::Trusted || !Call.Result.Pieces.empty())
      return;
    // These limit their own result, and nothing else.
    if (isOneOf(Call.Name, {"min", "max", "clamp"}) &&
        S.Run->isLibrary(Call.Syntax.Function))
      return;
    // Others may refuse the number, and some also a text that is made of it.
    bool Prints = onlyPrints(Call.Syntax);
    bool MayRefuse = false;
    for (const Expr *Operand : Call.Syntax.operands())
      MayRefuse |= Prints ? isTestOfCapability(read(Operand, S))
                          : holdsCapability(read(Operand, S), S) ||
                                (judgesText(Call.Syntax, Call.Name) &&
                                 spellsCapability(textOf(Operand, S), S));
    if (const Gap *Open = S.Run->skippedCode(); Open && MayRefuse)
      SkippedLimiters.insert(Open);
    else
      MayBeLimited = MayRefuse;
  }

  void onEntryPoint(EntryCall &Call, State &S) override {
    const EntryPoint &Entry = Call.Entry;
    if (Entry.Keys < 0 || Entry.From == Library::Driver)
      return;
    auto Count = numberOf(Call.Arguments[Entry.Count], S);
    ArchFlags &Flags = Call.Seen.edit<ArchFlags>();
    bool IsCut = false;
    Flags = {archsIn(readFlags(pointeeOf(Call.Arguments[Entry.Keys], S), Count,
                               S, IsCut)),
             (S.Marked & Bounded) != 0};
    if ((IsCut && Flags.Archs.empty()) ||
        llvm::any_of(Flags.Archs, std::mem_fn(&Spelling::HasUnlistedWays)))
      S.Run->dependOn(S.Run->leaveGap(Limit::Length, nullptr, Call.Whole));
    if (JitCall *Failed = std::exchange(S.edit<Path>().FailedCompile, {})) {
      Failed->edit<ArchLimits>().IsRetried |= llvm::none_of(
          Flags.Archs, std::bind_front(wasTried, std::cref(*Failed)));
      // Without a count, the engine cannot see that a flag has been dropped.
      MayBeLimited |= !Count && Failed->Call != Call.Whole;
    }
  }

  void onFailure(const EntryCall &Call, State &S) override {
    if (!Call.Seen.get<ArchFlags>().Archs.empty())
      S.edit<Path>().FailedCompile = Call.Record;
  }

  size_t signature(const State &S) const override {
    return reinterpret_cast<size_t>(S.get<Path>().FailedCompile);
  }

  Marks separatingMarks() const override { return Bounded; }

  bool isSetUp(const State &S) override {
    if (!Compiles)
      return false;
    bool Keeps = S.Marked & Bounded;
    S.Cells.forEach([&](const Place *Where, const Value &V) {
      if (Where->root()->Owner || !V.Sym ||
          !(V.has(Capability) || spellsCapability(V.Sym, S)))
        return;
      Keeps = true;
      const Place *Named = Where;
      while (!Named->Decl && Named->Parent)
        Named = Named->Parent;
      if (Named->Decl)
        Inherited.insert(Named->Decl);
    });
    return Keeps;
  }

  void concludeAfterSetup(Engine &Run, const JitCalls &Met) override {
    conclude(Run, Met);
  }

  void conclude(Engine &Run, const JitCalls &Met) override {
    AsksNvrtc |= Run.hasUnseenName(asksForSupportedArchs);
    for (const ValueDecl *Holder : Holders)
      MayBeLimited |= Run.hasLostName(nameOf(Holder));
    // A function that has not run here may run first in the program.
    for (const ValueDecl *Holder : Inherited)
      for (const Decl *Function :
           Run.Code.P.analysis<StoredCapability>().mayLimit(Holder))
        MayBeLimited |= !Run.hasEntered(Run.Code.bodyOf(Function));
    for (const Gap *Open : SkippedLimiters)
      if (!MayBeLimited)
        Run.dependOn(Open);
    MayBeLimited |= !SkippedLimiters.empty();
    for (JitCall &Call : Met) {
      Call.edit<ArchLimits>().MayBeLimited = MayBeLimited || Run.isExhausted();
      Call.edit<ArchLimits>().AsksNvrtc = AsksNvrtc;
    }
  }

private:
  struct Path {
    /// The last compilation, if it named an architecture and failed.
    JitCall *FailedCompile = nullptr;
  };

  bool evalQuery(const CallSyntax &Call, State &S) {
    StringRef Name = spelledName(Call.Callee, S.ast());
    AsksNvrtc |= asksForSupportedArchs(Name);
    auto [Outputs, GivesCapability] = deviceQueryIn(
        Call, S.ast(), [&](const Expr *E) { return numberOf(E, S); });
    bool GivesVersion =
        Call.Arguments.size() == 2 && wrapsNvrtc(Name, "nvrtcversion");
    Exprs Written =
        Exprs(Call.Arguments).take_front(GivesVersion ? 2 : Outputs);
    auto IsPointer = [](const Expr *E) {
      return E->getType()->isPointerType();
    };
    if (Written.empty() || !llvm::all_of(Written, IsPointer))
      return false;
    for (const Expr *Argument : Written) {
      // The minor version comes second.
      bool IsMajor = GivesCapability && Argument == Written.front();
      Value Answer = outputOf(Call.Whole, S,
                              IsMajor        ? Capability
                              : GivesVersion ? NvrtcVersion
                                             : 0);
      const Place *To = pointeeOf(Argument, S);
      onAssign(To, Answer, {}, S);
      S.store(To, Answer);
    }
    bindResult(Call.Whole, outputOf(Call.Whole, S), S);
    return true;
  }

  /// std::max() leaves a new device's capability as it is.
  static bool evalFloor(const CallSyntax &Call, State &S) {
    if (nameOf(Call.Function) != "max" || Call.Object ||
        Call.Arguments.size() != 2 || !S.Run->isLibrary(Call.Function))
      return false;
    for (const Expr *Argument : llvm::reverse(Call.Arguments))
      if (read(Argument, S).has(Capability)) {
        bind(Call.Whole, valueOf(Argument, S), S);
        return true;
      }
    return false;
  }

  const bool Compiles;
  /// The variables and members that have held the capability on these paths,
  /// and those among them that held it before the root function ran.
  llvm::DenseSet<const ValueDecl *> Holders, Inherited;
  /// The functions that were given it, and not entered.
  llvm::SetVector<const Gap *> SkippedLimiters;
  bool MayBeLimited = false;
  bool AsksNvrtc = false;
};

} // namespace

std::unique_ptr<JitTracker> trackCapability(bool Compiles) {
  return std::make_unique<CapabilityTracker>(Compiles);
}

} // namespace cudalint::jit
