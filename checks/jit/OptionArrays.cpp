#include "analysis/Syntax.h"
#include "analysis/jit/Images.h"
#include "analysis/jit/JitModel.h"
#include "analysis/jit/Lifetimes.h"
#include "analysis/jit/Logs.h"
#include "analysis/jit/RunOnce.h"
#include "checks/Check.h"
#include "support/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudalint {

using namespace jit;

namespace {

struct Fault {
  /// Follows the entry point's name.
  std::string Message;
  SourceLocation NoteAt;
  std::string Note;
};

using MaybeFault = std::optional<Fault>;

} // namespace

static SourceLocation sourceOf(const Value &V) {
  return V.Source ? V.Source->getBeginLoc() : SourceLocation();
}

static Fault atKey(const Value &Key, std::string Message) {
  return {std::move(Message), sourceOf(Key), "the key is given here"};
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
  bool IsRetyped = false;
  if (!Array.Original.isNull() && Array.Original->isPointerType()) {
    QualType Element = Array.Original->getPointeeType();
    IsRetyped = !Element->isVoidPointerType() && !Element->isEnumeralType();
  }
  return Array.Target && !Array.Target->isStatic() && !IsRetyped;
}

/// Left as it was allocated, or as the rest of an initialiser list is.
static bool isNeverSet(const Value &V, const Value &Array) {
  return isOwn(Array) &&
         (V.Kind == Value::Unset || (V.asNumber() == 0 && !V.Source));
}

static Fault declaredAt(std::string Message, const Value &Pointer) {
  Fault Found{std::move(Message)};
  if (const Place *Buffer =
          Pointer.Target ? Pointer.Target->buffer() : nullptr) {
    if (Buffer->Maker)
      Found = {Found.Message, Buffer->Maker->getBeginLoc(), "allocated here"};
    else if (Buffer->Decl)
      Found = {Found.Message, Buffer->Decl->getLocation(), "declared here"};
  }
  return Found;
}

static MaybeFault countBeyondArrays(const Options &Seen, bool MayGrow) {
  std::optional<int64_t> Count = Seen.Count.asNumber();
  if (!Count)
    return std::nullopt;
  auto Check = [&](const Value &Array, std::optional<int64_t> Room,
                   StringRef Role) -> MaybeFault {
    if (!Room || *Count <= *Room || (MayGrow && isGrowable(Array)))
      return std::nullopt;
    return declaredAt(formatv("is told of {0}, but the {1} array {2}",
                              counted(*Count, "option", "options"), Role,
                              Array.Target
                                  ? "holds " + std::to_string(*Room) +
                                        "; the driver reads past its end"
                                  : "is null"),
                      Array);
  };
  if (MaybeFault Found = Check(Seen.Keys, Seen.KeysRoom, "keys"))
    return Found;
  // CU_JIT_TARGET_FROM_CUCONTEXT needs no value, and an unknown key may be it.
  for (auto [Index, Pair] : llvm::enumerate(Seen.Slots))
    if (Seen.ValuesRoom <= static_cast<int64_t>(Index) &&
        Pair.Key.asNumber() != TargetFromContextKey)
      return Check(Seen.Values, Seen.ValuesRoom, "values");
  return std::nullopt;
}

static MaybeFault slotNeverSet(const Options &Seen) {
  if (!Seen.Count.asNumber())
    return std::nullopt;
  for (auto [Index, Pair] : llvm::enumerate(Seen.Slots)) {
    if (isNeverSet(Pair.Key, Seen.Keys))
      return declaredAt(
          formatv("is told of {0}, but the key at index {1} is never set",
                  counted(Seen.Count.Int, "option", "options"), Index),
          Seen.Keys);
    if (!Pair.Option || Pair.Option->Use == SlotUse::Ignored ||
        Pair.Option->Use == SlotUse::FloatOutput)
      continue;
    // Zero is a fine value for most options, but a log needs both of its own.
    bool IsOfLog =
        Pair.Key.Int >= InfoLogBufferKey && Pair.Key.Int <= ErrorLogSizeKey;
    if (isNeverSet(Pair.Item, Seen.Values) &&
        (Pair.Item.Kind == Value::Unset || IsOfLog))
      return atKey(
          Pair.Key,
          formatv("is given '{0}', but its value at index {1} is never "
                  "set",
                  Pair.Option->Name, Index));
  }
  return std::nullopt;
}

static MaybeFault valueWithoutKey(const Options &Seen) {
  const Value &Extra = Seen.Next.Item;
  if (!isGrowable(Seen.Keys) || !isGrowable(Seen.Values) ||
      Seen.KeysRoom != Seen.Count.asNumber() || !Extra.Source ||
      Extra.asNumber() == 0)
    return std::nullopt;
  return Fault{formatv("is given {0} for {1}",
                       counted(*Seen.ValuesRoom, "value", "values"),
                       counted(Seen.Count.Int, "key", "keys")),
               sourceOf(Extra), "this value is beyond the last key"};
}

static MaybeFault missingPartner(const Options &Seen) {
  if (!Seen.HasAllKeys)
    return std::nullopt;
  for (auto [PointerKey, SizeKey] : SizedOptions) {
    const Slot *Pointer = slotWithKey(Seen, PointerKey);
    const Slot *Size = slotWithKey(Seen, SizeKey);
    if (Pointer && Size && Pointer->Option->Use == SlotUse::Buffer &&
        isOwn(Seen.Values) && Pointer->Item.asNumber() == 0 &&
        Size->Item.asNumber() > 0)
      return Fault{formatv("is given '{0}', but '{1}' is null; the driver "
                           "needs both",
                           Size->Option->Name, Pointer->Option->Name),
                   sourceOf(Pointer->Item), "the value is given here"};
    const Slot *Given = Pointer ? Pointer : Size;
    if (!Given || (Pointer && Size))
      continue;
    return atKey(Given->Key,
                 formatv("is given '{0}' without '{1}'; the driver needs both",
                         Given->Option->Name,
                         optionName(Pointer ? SizeKey : PointerKey)));
  }
  return std::nullopt;
}

/// As `length + 1` and `2 * length` do.
static bool exceeds(const Term *Size, const Term *Length) {
  if (!Size || Size->Kind != Term::Operation ||
      !llvm::is_contained(Size->Operands, Length))
    return false;
  const Term *By = Size->Operands[Size->Operands[0] == Length];
  return By->Kind == Term::Constant &&
         ((Size->Number == BO_Add && By->Number > 0) ||
          (Size->Number == BO_Mul && By->Number > 1));
}

static MaybeFault sizeBeyondBuffer(const Options &Seen, bool MayGrow) {
  for (auto [PointerKey, SizeKey] : SizedOptions) {
    const Slot *Pointer = slotWithKey(Seen, PointerKey);
    const Slot *Size = slotWithKey(Seen, SizeKey);
    if (Pointer && Size && Pointer->Option->Use == SlotUse::Buffer &&
        exceeds(Size->Item.Sym, Pointer->Length))
      return declaredAt(formatv("is told that '{0}' holds more bytes than it "
                                "does; the driver may write past its end",
                                Pointer->Option->Name),
                        Pointer->Item);
    // The address of a variable is the business of cuda-jit-option-value.
    if (!Pointer || !Size || !Pointer->Bytes || !Size->Item.asNumber() ||
        Pointer->Item.Target->Kind != Place::Element ||
        (MayGrow && isGrowable(Pointer->Item)))
      continue;
    bool IsLog = Pointer->Option->Use == SlotUse::Buffer;
    int64_t Room = *Pointer->Bytes / (IsLog ? 1 : int64_t{sizeof(void *)});
    auto Told = static_cast<uint32_t>(Size->Item.Int);
    if (Told > Room)
      return declaredAt(
          formatv("is told that '{0}' holds {1} {2}, but it holds {3}; the "
                  "driver {4} past its end",
                  Pointer->Option->Name, Told, IsLog ? "bytes" : "entries",
                  Room, IsLog ? "may write" : "reads"),
          Pointer->Item);
  }
  return std::nullopt;
}

static MaybeFault rejectedOption(const JitCall &Call, const Options &Seen,
                                 ImageKind Input) {
  if (!Seen.Count.asNumber())
    return std::nullopt;
  if (Call.Entry->Does == Role::Add)
    for (int64_t Key : {ErrorLogBufferKey, InfoLogBufferKey, WallTimeKey,
                        TargetKey, TargetFromContextKey})
      if (const Slot *Pair = slotWithKey(Seen, Key))
        return atKey(
            Pair->Key,
            formatv("rejects '{0}' with CUDA_ERROR_INVALID_VALUE; give "
                    "it to 'cuLinkCreate'",
                    optionName(Key)));
  // CUjitInputType lists it for inputs that hold several images.
  if (const Slot *Pair = slotWithKey(Seen, FallbackKey);
      Pair && (Call.Entry->Does == Role::Create ||
               (Call.Entry->Does == Role::Add && Input == ImageKind::Ptx)))
    return atKey(Pair->Key,
                 formatv("rejects '{0}' with CUDA_ERROR_INVALID_VALUE, as a "
                         "link needs exact matches",
                         optionName(FallbackKey)));
  for (const Slot &Pair : Seen.Slots)
    if (Pair.Key.Source &&
        nameOf(namedDecl(Pair.Key.Source)) == "CU_JIT_NUM_OPTIONS")
      return atKey(Pair.Key,
                   "rejects 'CU_JIT_NUM_OPTIONS', which is no option; leave it "
                   "out of the count");
  const Slot *Threads = slotWithKey(Seen, ThreadsPerBlockKey);
  if (Threads && slotWithKey(Seen, TargetKey))
    return atKey(Threads->Key,
                 formatv("is given '{0}' and '{1}', which cannot be combined",
                         optionName(ThreadsPerBlockKey),
                         optionName(TargetKey)));
  return std::nullopt;
}

/// Whether a call may run again in another call of its root function. The model
/// has followed all of main(), and a lambda is often what std::call_once runs.
static bool mayRepeat(Pass &P, const JitCall &Call) {
  const Context *Root = Call.Where->root();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Root->Function);
  return Call.IsConclusive && Root->Function && !Root->Function->isMain() &&
         !(Method && Method->getParent()->isLambda()) && !runsOnce(P, Call);
}

static MaybeFault overwrittenSize(Pass &P, const JitCall &Call,
                                  const Options &Seen, ImageKind Input) {
  // Loading machine code leaves nothing in the log.
  if (Input == ImageKind::Binary || !Seen.Count.asNumber())
    return std::nullopt;
  for (int64_t Key : {ErrorLogSizeKey, InfoLogSizeKey}) {
    const Slot *Size = slotWithKey(Seen, Key);
    if (!Size)
      continue;
    const Term *Stale = Size->Item.Sym;
    // A size that the user has put there has a source.
    if (Stale && Stale->Kind == Term::Output && !Size->Item.Source)
      return Fault{formatv("is given a '{0}' that an earlier call has "
                           "overwritten with the length of its log; set it "
                           "again before each call",
                           optionName(Key)),
                   Stale->Origin->getBeginLoc(), "overwritten here"};
    const auto *Array = dyn_cast_or_null<VarDecl>(Size->Home->root()->Decl);
    if (Size->Home->isStatic() && Array && Size->Item.Source &&
        contains(Array->getAnyInitializer(), Size->Item.Source) &&
        !Call.get<OptionUse>().Restored.contains(Size->Home) &&
        !Seen.MayRunOnce && mayRepeat(P, Call))
      return Fault{formatv("overwrites '{0}' with the length of its log, and "
                           "'{1}' is static, so the next call gets that length "
                           "as the size; set it before each call",
                           optionName(Key), nameOf(Array)),
                   sourceOf(Size->Item), "the size is set only once, here"};
  }
  return std::nullopt;
}

static MaybeFault expiredMemory(const JitCall &Call) {
  const Expiry &End = Call.get<Expiry>();
  if (End.DiesAt.isInvalid())
    return std::nullopt;
  std::string What = End.Option
                         ? formatv("the buffer of '{0}'", End.Option->Name)
                         : std::string("the values array");
  if (End.User == &Call)
    return Fault{formatv("is given {0} after its lifetime has ended", What),
                 End.DiesAt, "its lifetime ends here"};
  return Fault{
      End.User ? formatv("keeps a pointer to {0}, which is gone by the time "
                         "that '{1}' writes to it",
                         What, End.User->Entry->Name)
                     .str()
               : formatv("keeps a pointer to {0}, which is gone while the link "
                         "lives on; later link steps write to it",
                         What)
                     .str(),
      End.DiesAt, "its lifetime ends here"};
}

/// A key that a literal count leaves out, in every call that uses the array.
static MaybeFault keyBeyondCount(const JitCall &Call, const JitModel &Model) {
  const Expr *Count = Call.Arguments[Call.Entry->Count]->IgnoreParenImpCasts();
  const Options &First = Call.Invocations.front().get<Options>();
  const Value &Key = First.Next.Key;
  if (!isa<IntegerLiteral>(Count) || Count->getBeginLoc().isMacroID() ||
      First.Count.Int == 0 || !isOwn(First.Keys) || !Key.has(OptionKey) ||
      !Key.Source ||
      !isa_and_nonnull<EnumConstantDecl>(namedDecl(Key.Source)) ||
      !optionWithKey(Key.Int) || Key.Int == TargetFromContextKey)
    return std::nullopt;
  // Where that costs the error log, cuda-jit-error-log says so.
  if (Call.Invocations.front().get<LogRequest>() == LogRequest::Absent)
    return std::nullopt;
  const ValueDecl *Array = First.Keys.Target->buffer()->Decl;
  if (!isa_and_nonnull<VarDecl>(Array))
    return std::nullopt;
  for (const JitCall &Other : Model.calls())
    for (const Options &Seen : Other.each<Options>())
      if (Seen.Keys.Target && Seen.Keys.Target->buffer()->Decl == Array &&
          (Other.Call != Call.Call || !Seen.Next.Key.isSameAs(Key)))
        return std::nullopt;
  return atKey(Key, formatv("is told of {0}, which leaves out '{1}'",
                            counted(First.Count.Int, "option", "options"),
                            optionName(Key.Int)));
}

/// Keys, values and count may be chosen under conditions that agree in a way
/// that the model cannot see. It then also finds paths that err on the other
/// side.
static bool errsBothWays(const JitCall &Call) {
  bool IsShort = false, HasSurplus = false;
  for (const Options &Seen : Call.each<Options>()) {
    if (countBeyondArrays(Seen, /*MayGrow=*/false) || slotNeverSet(Seen))
      IsShort = true;
    else
      HasSurplus |= Seen.Next.Key.Source || Seen.Next.Item.Source;
  }
  return IsShort && HasSurplus;
}

/// Likewise for a buffer and its size.
static bool lacksEitherPartner(const JitCall &Call) {
  return llvm::any_of(SizedOptions, [&](const SizedOption &Both) {
    auto HasOnly = [&](int64_t Key, int64_t Other) {
      return llvm::any_of(Call.each<Options>(), [&](const Options &Seen) {
        return slotWithKey(Seen, Key) && !slotWithKey(Seen, Other);
      });
    };
    return HasOnly(Both.Pointer, Both.Size) && HasOnly(Both.Size, Both.Pointer);
  });
}

static MaybeFault faultIn(Pass &P, const JitCall &Call, const JitModel &Model) {
  if (Call.get<OptionUse>().MayLackOptions)
    return std::nullopt;
  bool MayGrow =
      Call.FollowsSetup || errsBothWays(Call) ||
      llvm::any_of(Call.each<Options>(), std::mem_fn(&Options::IsFilledInLoop));
  bool KnowsPairs = !MayGrow && !lacksEitherPartner(Call);
  for (const Invocation &Path : Call.Invocations) {
    const Options &Seen = Path.get<Options>();
    ImageKind Input = Path.get<Image>().Kind;
    MaybeFault Found = countBeyondArrays(Seen, MayGrow);
    if (!Found && !MayGrow)
      Found = slotNeverSet(Seen);
    if (!Found && !MayGrow)
      Found = valueWithoutKey(Seen);
    if (!Found)
      Found = rejectedOption(Call, Seen, Input);
    if (!Found && KnowsPairs)
      Found = missingPartner(Seen);
    if (!Found)
      Found = sizeBeyondBuffer(Seen, Call.FollowsSetup);
    if (!Found && !Call.FollowsSetup)
      Found = overwrittenSize(P, Call, Seen, Input);
    if (Found)
      return Found;
  }
  if (MaybeFault Found = expiredMemory(Call))
    return Found;
  return MayGrow ? std::nullopt : keyBeyondCount(Call, Model);
}

static void run(Pass &P, Reporter &Out) {
  const auto &Model = P.analysis<JitModel>();
  llvm::DenseSet<SourceLocation> Reported;
  for (const JitCall &Call : Model.calls()) {
    if (Call.Entry->Values < 0 || Reported.contains(Call.Loc))
      continue;
    MaybeFault Found = faultIn(P, Call, Model);
    if (!Found)
      continue;
    Reported.insert(Call.Loc);
    Finding &Report =
        Out.report(P.site(Call.Loc), Call.Entry->Name,
                   "'" + Call.Entry->Name + "' " + Found->Message);
    if (Found->NoteAt.isValid())
      Report.Notes.push_back(P.note(Found->NoteAt, Found->Note));
  }
}

extern const Check OptionArraysCheck{.Name = "cuda-jit-option-arrays",
                                     .RunsOn = Side::Host,
                                     .Words = entryPointWords(),
                                     .Run = run};

} // namespace cudalint
