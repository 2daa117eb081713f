#include "analysis/jit/JitModel.h"
#include "checks/Check.h"
#include "support/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint {

using namespace jit;

namespace {

/// The place and the text of a note.
using Evidence = std::pair<SourceLocation, StringRef>;

/// The first fault found in a call. The others often follow from it.
struct FirstFault {
  void add(Evidence At, const char *Format, const auto &...Parts) {
    if (Message.empty()) {
      Message = llvm::formatv(Format, Parts...);
      Note = At;
    }
  }

  /// Follows the entry point's name. Empty if there is no fault.
  std::string Message;
  Evidence Note;
};

} // namespace

static Evidence atSource(const Value &V,
                         StringRef Note = "the key is given here") {
  return {V.Source ? V.Source->getBeginLoc() : SourceLocation(), Note};
}

static Evidence atBuffer(const Value &Pointer) {
  const Place *Buffer = Pointer.buffer();
  if (Buffer && Buffer->Maker)
    return {Buffer->Maker->getBeginLoc(), "allocated here"};
  if (Buffer && Buffer->Decl)
    return {Buffer->Decl->getLocation(), "declared here"};
  return {};
}

static std::string options(const Options &Seen) {
  return counted(Seen.Count.Int, "option", "options");
}

static StringRef optionName(int64_t Key) { return optionWithKey(Key)->Name; }

static const Slot *slotWithKey(const Options &Seen, int64_t Key) {
  for (const Slot &Pair : llvm::reverse(Seen.Slots))
    if (Pair.Key.asNumber() == Key)
      return &Pair;
  return nullptr;
}

/// Whether the model has seen every write to an array. It cannot match those
/// made through another type with the slots.
static bool isOwn(const Value &Array) {
  QualType Element = Array.originalPointee();
  return Array.Target && !Array.Target->isStatic() &&
         (Element.isNull() || Element->isVoidPointerType() ||
          Element->isEnumeralType());
}

/// Left as it was allocated, or as the rest of an initialiser list is.
static bool isNeverSet(const Value &V, const Value &Array) {
  return isOwn(Array) &&
         (V.Kind == Value::Unset || (V.asNumber() == 0 && !V.Source));
}

static void countBeyondArrays(const Options &Seen, bool MayGrow,
                              FirstFault &Found) {
  auto Check = [&](const Value &Array, auto Room, StringRef Role) {
    if (Room && Seen.Count.asNumber() > Room && !(MayGrow && isGrowable(Array)))
      Found.add(atBuffer(Array), "is told of {0}, but the {1} array {2}",
                options(Seen), Role,
                Array.Target ? "holds " + std::to_string(*Room) +
                                   "; the driver reads past its end"
                             : "is null");
  };
  Check(Seen.Keys, Seen.KeysRoom, "keys");
  // CU_JIT_TARGET_FROM_CUCONTEXT needs no value, and an unknown key may be it.
  for (auto [Index, Pair] : llvm::enumerate(Seen.Slots))
    if (Seen.ValuesRoom <= static_cast<int64_t>(Index) &&
        Pair.Key.asNumber() != TargetFromContextKey)
      Check(Seen.Values, Seen.ValuesRoom, "values");
}

static void slotNeverSet(const Options &Seen, FirstFault &Found) {
  if (!Seen.Count.asNumber())
    return;
  for (auto [Index, Pair] : llvm::enumerate(Seen.Slots)) {
    if (isNeverSet(Pair.Key, Seen.Keys))
      Found.add(atBuffer(Seen.Keys),
                "is told of {0}, but the key at index {1} is never set",
                options(Seen), Index);
    // Zero is a fine value for most options, but a log needs both of its own.
    bool IsOfLog =
        Pair.Key.Int >= InfoLogBufferKey && Pair.Key.Int <= ErrorLogSizeKey;
    if (Pair.Option && Pair.Option->Use != SlotUse::Ignored &&
        Pair.Option->Use != SlotUse::FloatOutput &&
        isNeverSet(Pair.Item, Seen.Values) &&
        (Pair.Item.Kind == Value::Unset || IsOfLog))
      Found.add(atSource(Pair.Key),
                "is given '{0}', but its value at index {1} is never set",
                Pair.Option->Name, Index);
  }
}

static void valueWithoutKey(const Options &Seen, FirstFault &Found) {
  const Value &Extra = Seen.Next.Item;
  if (isGrowable(Seen.Keys) && isGrowable(Seen.Values) &&
      Seen.KeysRoom == Seen.Count.asNumber() && Extra.Source &&
      Extra.asNumber() != 0)
    Found.add(atSource(Extra, "this value is beyond the last key"),
              "is given {0} for {1}",
              counted(*Seen.ValuesRoom, "value", "values"),
              counted(Seen.Count.Int, "key", "keys"));
}

static void missingPartner(const Options &Seen, FirstFault &Found) {
  for (auto [PointerKey, SizeKey] : SizedOptions) {
    const Slot *Pointer = slotWithKey(Seen, PointerKey);
    const Slot *Size = slotWithKey(Seen, SizeKey);
    if (Pointer && Size && Pointer->Option->Use == SlotUse::Buffer &&
        isOwn(Seen.Values) && Pointer->Item.asNumber() == 0 &&
        Size->Item.asNumber() > 0)
      Found.add(atSource(Pointer->Item, "the value is given here"),
                "is given '{0}', but '{1}' is null; the driver needs both",
                Size->Option->Name, Pointer->Option->Name);
    if (const Slot *Given = Pointer ? Pointer : Size;
        Given && !(Pointer && Size))
      Found.add(atSource(Given->Key),
                "is given '{0}' without '{1}'; the driver needs both",
                Given->Option->Name,
                optionName(Pointer ? SizeKey : PointerKey));
  }
}

/// Whether \p Size exceeds \p Length, as `length + 1` and `2 * length` do.
static bool exceeds(const Term *Size, const Term *Length) {
  if (!Size || Size->Kind != Term::Operation ||
      !llvm::is_contained(Size->Operands, Length))
    return false;
  const Term *By = Size->Operands[Size->Operands[0] == Length];
  return By->Kind == Term::Constant &&
         ((Size->Number == BO_Add && By->Number > 0) ||
          (Size->Number == BO_Mul && By->Number > 1));
}

static void sizeBeyondBuffer(const Options &Seen, bool MayGrow,
                             FirstFault &Found) {
  for (auto [PointerKey, SizeKey] : SizedOptions) {
    const Slot *Pointer = slotWithKey(Seen, PointerKey);
    const Slot *Size = slotWithKey(Seen, SizeKey);
    if (!Pointer || !Size)
      continue;
    bool IsLog = Pointer->Option->Use == SlotUse::Buffer;
    if (IsLog && exceeds(Size->Item.Sym, Pointer->Length))
      Found.add(atBuffer(Pointer->Item),
                "is told that '{0}' holds more bytes than it does; the driver "
                "may write past its end",
                Pointer->Option->Name);
    // The address of a variable is the business of cuda-jit-option-value.
    if (!Pointer->Bytes || !Size->Item.asNumber() ||
        Pointer->Item.Target->Kind != Place::Element ||
        (MayGrow && isGrowable(Pointer->Item)))
      continue;
    int64_t Room = *Pointer->Bytes / (IsLog ? 1 : int64_t{sizeof(void *)});
    if (auto Told = static_cast<uint32_t>(Size->Item.Int); Told > Room)
      Found.add(atBuffer(Pointer->Item),
                "is told that '{0}' holds {1} {2}, but it holds {3}; the "
                "driver {4} past its end",
                Pointer->Option->Name, Told, IsLog ? "bytes" : "entries", Room,
                IsLog ? "may write" : "reads");
  }
}

static void rejectedOption(Role Does, const Options &Seen, ImageKind Input,
                           FirstFault &Found) {
  if (Does == Role::Add)
    for (int64_t Key : {ErrorLogBufferKey, InfoLogBufferKey, WallTimeKey,
                        TargetKey, TargetFromContextKey})
      if (const Slot *Pair = slotWithKey(Seen, Key))
        Found.add(atSource(Pair->Key),
                  "rejects '{0}' with CUDA_ERROR_INVALID_VALUE; give it to "
                  "'cuLinkCreate'",
                  optionName(Key));
  // CUjitInputType lists it for inputs that hold several images.
  if (Does == Role::Create || (Does == Role::Add && Input == ImageKind::Ptx))
    if (const Slot *Pair = slotWithKey(Seen, FallbackKey))
      Found.add(atSource(Pair->Key),
                "rejects '{0}' with CUDA_ERROR_INVALID_VALUE, as a link needs "
                "exact matches",
                optionName(FallbackKey));
  for (const Slot &Pair : Seen.Slots)
    if (isEndOfOptions(Pair.Key))
      Found.add(atSource(Pair.Key), "rejects 'CU_JIT_NUM_OPTIONS', which is no "
                                    "option; leave it out of the count");
  const Slot *Threads = slotWithKey(Seen, ThreadsPerBlockKey);
  if (Threads && slotWithKey(Seen, TargetKey))
    Found.add(atSource(Threads->Key),
              "is given '{0}' and '{1}', which cannot be combined",
              optionName(ThreadsPerBlockKey), optionName(TargetKey));
}

/// Whether a call may run again in another call of its root function. The model
/// has followed all of main(), and a lambda is often what std::call_once runs.
static bool mayRepeat(Pass &P, const JitCall &Call) {
  const Context *Root = Call.Where->root();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Root->Function);
  return Call.IsConclusive && Root->Function && !Root->Function->isMain() &&
         !(Method && Method->getParent()->isLambda()) && !runsOnce(P, Call);
}

static void overwrittenSize(Pass &P, const JitCall &Call, const Options &Seen,
                            FirstFault &Found) {
  for (int64_t Key : {ErrorLogSizeKey, InfoLogSizeKey}) {
    const Slot *Size = slotWithKey(Seen, Key);
    if (!Size)
      continue;
    const Term *Stale = Size->Item.Sym;
    // A size that the user has put there has a source.
    if (Stale && Stale->Kind == Term::Output && !Size->Item.Source)
      Found.add({Stale->Origin->getBeginLoc(), "overwritten here"},
                "is given a '{0}' that an earlier call has overwritten with "
                "the length of its log; set it again before each call",
                optionName(Key));
    const auto *Array = dyn_cast_or_null<VarDecl>(Size->Home->root()->Decl);
    if (Size->Home->isStatic() && Array && Size->Item.Source &&
        contains(Array->getAnyInitializer(), Size->Item.Source) &&
        !Call.get<OptionUse>().Restored.contains(Size->Home) &&
        !Seen.MayRunOnce && mayRepeat(P, Call))
      Found.add(atSource(Size->Item, "the size is set only once, here"),
                "overwrites '{0}' with the length of its log, and '{1}' is "
                "static, so the next call gets that length as the size; set it "
                "before each call",
                optionName(Key), nameOf(Array));
  }
}

static void expiredMemory(const JitCall &Call, FirstFault &Found) {
  const Expiry &End = Call.get<Expiry>();
  if (End.DiesAt.isInvalid())
    return;
  Evidence At{End.DiesAt, "its lifetime ends here"};
  std::string What = End.Option
                         ? ("the buffer of '" + End.Option->Name + "'").str()
                         : "the values array";
  if (End.User == &Call)
    Found.add(At, "is given {0} after its lifetime has ended", What);
  else if (End.User)
    Found.add(At,
              "keeps a pointer to {0}, which is gone by the time that '{1}' "
              "writes to it",
              What, End.User->Entry->Name);
  else
    Found.add(At,
              "keeps a pointer to {0}, which is gone while the link lives on; "
              "later link steps write to it",
              What);
}

/// A key that a literal count leaves out, in every call that uses the array.
static void keyBeyondCount(Pass &P, const JitCall &Call, FirstFault &Found) {
  const Expr *Count = Call.Arguments[Call.Entry->Count]->IgnoreParenImpCasts();
  const Options &First = Call.Invocations.front().get<Options>();
  const Value &Key = First.Next.Key;
  if (!isa<IntegerLiteral>(Count) || Count->getBeginLoc().isMacroID() ||
      First.Count.Int == 0 || !isOwn(First.Keys) || !Key.has(OptionKey) ||
      !Key.Source ||
      !isa_and_nonnull<EnumConstantDecl>(namedDecl(Key.Source)) ||
      !optionWithKey(Key.Int) || isEndOfOptions(Key) ||
      Key.Int == TargetFromContextKey)
    return;
  const ValueDecl *Array = First.Keys.buffer()->Decl;
  // Where that costs the error log, cuda-jit-error-log says so.
  if (Call.Invocations.front().get<LogRequest>() == LogRequest::Absent ||
      !isa_and_nonnull<VarDecl>(Array))
    return;
  for (const JitCall &Other : jitCalls(P))
    for (const Options &Seen : Other.each<Options>())
      if (Seen.Keys.Target && Seen.Keys.buffer()->Decl == Array &&
          (Other.Call != Call.Call || !Seen.Next.Key.isSameAs(Key)))
        return;
  Found.add(atSource(Key), "is told of {0}, which leaves out '{1}'",
            options(First), optionName(Key.Int));
}

/// Whether one path has too few options and another too many. Keys, values and
/// count are then likely chosen under conditions that agree in a way that the
/// model cannot see.
static bool errsBothWays(const JitCall &Call) {
  bool IsShort = false, HasSurplus = false;
  for (const Options &Seen : Call.each<Options>()) {
    FirstFault Shortage;
    countBeyondArrays(Seen, /*MayGrow=*/false, Shortage);
    slotNeverSet(Seen, Shortage);
    if (!Shortage.Message.empty())
      IsShort = true;
    else
      HasSurplus |= Seen.Next.Key.Source || Seen.Next.Item.Source;
  }
  return IsShort && HasSurplus;
}

/// Likewise for a buffer and its size.
static bool lacksEitherPartner(const JitCall &Call) {
  auto HasOnly = [&](int64_t Key, int64_t Other) {
    return llvm::any_of(Call.each<Options>(), [&](const Options &Seen) {
      return slotWithKey(Seen, Key) && !slotWithKey(Seen, Other);
    });
  };
  return llvm::any_of(SizedOptions, [&](auto Both) {
    return HasOnly(Both.first, Both.second) && HasOnly(Both.second, Both.first);
  });
}

static FirstFault faultIn(Pass &P, const JitCall &Call) {
  FirstFault Found;
  bool MayGrow =
      Call.FollowsSetup || errsBothWays(Call) ||
      llvm::any_of(Call.each<Options>(), std::mem_fn(&Options::IsFilledInLoop));
  bool KnowsPairs = !MayGrow && !lacksEitherPartner(Call);
  for (const Invocation &Path : Call.Invocations) {
    const Options &Seen = Path.get<Options>();
    ImageKind Input = Path.get<Image>().Kind;
    countBeyondArrays(Seen, MayGrow, Found);
    if (!MayGrow) {
      slotNeverSet(Seen, Found);
      valueWithoutKey(Seen, Found);
    }
    if (Seen.Count.asNumber())
      rejectedOption(Call.Entry->Does, Seen, Input, Found);
    if (KnowsPairs && Seen.HasAllKeys)
      missingPartner(Seen, Found);
    sizeBeyondBuffer(Seen, Call.FollowsSetup, Found);
    // Loading machine code leaves nothing in the log.
    if (!Call.FollowsSetup && Input != ImageKind::Binary &&
        Seen.Count.asNumber())
      overwrittenSize(P, Call, Seen, Found);
  }
  expiredMemory(Call, Found);
  if (!MayGrow)
    keyBeyondCount(P, Call, Found);
  return Found;
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<SourceLocation> Reported;
  for (const JitCall &Call : jitCalls(P)) {
    if (Call.Entry->Values < 0 || Call.get<OptionUse>().MayLackOptions)
      continue;
    auto [Message, Note] = faultIn(P, Call);
    if (Message.empty() || !Reported.insert(Call.Loc).second)
      continue;
    Finding &Report = Out.report(P.site(Call.Loc), Call.Entry->Name,
                                 "'" + Call.Entry->Name + "' " + Message);
    if (Note.first.isValid())
      Report.Notes.push_back(P.note(Note.first, Note.second));
  }
}

extern const Check OptionArraysCheck{.Name = "cuda-jit-option-arrays",
                                     .RunsOn = Side::Host,
                                     .Words = entryPointWords(),
                                     .Run = run};

} // namespace cudalint
