#include "analysis/jit/JitModel.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint {

using namespace jit;

static bool isAddress(const Value &Item) {
  return Item.Kind == Value::Pointer ||
         (Item.Kind == Value::Symbol && !Item.originalPointee().isNull());
}

/// Whether a value is surely a number, and no null pointer. An integer as wide
/// as a pointer may hold an address, unless it is a size.
static bool isNumber(const Value &Item, const ASTContext &AST) {
  if (Item.Kind == Value::Number)
    return Item.Int != 0;
  QualType Type = Item.Original;
  if (Item.Kind != Value::Symbol || Type.isNull() ||
      !Type->isIntegralOrEnumerationType())
    return false;
  if (AST.getTypeSize(Type) < AST.getTypeSize(AST.VoidPtrTy))
    return true;
  const auto *Alias = Type->getAs<TypedefType>();
  StringRef Name = Alias ? nameOf(Alias->getDecl()) : "";
  return Name == "size_t" || Name == "size_type";
}

/// The targets differ between toolkits, so the toolkit's header is asked.
static bool isUnknownTarget(int64_t Number, ASTContext &AST) {
  for (const NamedDecl *Found : globalsNamed("CUjit_target", AST))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      if (const EnumDecl *Targets = Alias->getUnderlyingType()->getAsEnumDecl())
        return llvm::none_of(Targets->enumerators(), [&](const auto *Target) {
          return Target->getInitVal() == Number;
        });
  return false;
}

static std::string faultInNumber(const OptionInfo &Option, const Value &Item,
                                 ASTContext &AST) {
  if (isAddress(Item))
    return "takes the number itself, cast to 'void *', but is given a pointer; "
           "the driver uses the address as the number";
  if (Item.Kind != Value::Number)
    return "";
  // The driver reads the low half of the slot.
  int64_t Number = static_cast<int32_t>(Item.Int);
  if (Option.Max && (Number < 0 || Number > *Option.Max))
    return llvm::formatv("takes 0 {0} {1}, but is given {2}",
                         Option.Max == 1 ? "or" : "to", *Option.Max, Number);
  if (Option.Use == SlotUse::Target && isUnknownTarget(Number, AST))
    return "takes a value of 'CUjit_target', but is given " +
           std::to_string(Number) + ", which this toolkit does not list";
  return "";
}

static std::string faultInBuffer(const Value &Item, const ASTContext &AST) {
  std::string Given = "takes a pointer to a buffer, but is given ";
  if (isNumber(Item, AST))
    return Given + "a number; the driver writes the log to that address";
  QualType Pointee = Item.originalPointee();
  if (Pointee.isNull())
    return "";
  if (Pointee->isPointerType() || isPointerLike(Pointee))
    return Given + "the address of a pointer; the driver writes the log over "
                   "that pointer";
  if (isOneOf(standardClassName(Pointee), {"basic_string", "vector"}))
    return Given + "the address of a container; the driver writes the log over "
                   "the container itself, so pass its data()";
  if (Pointee->isArithmeticType() && !Pointee->isAnyCharacterType() &&
      Item.Target && Item.Target->Kind == Place::Variable)
    return Given + "the address of a number; the driver writes the log over it";
  return "";
}

static bool takesNumber(SlotUse Use) {
  return Use == SlotUse::Number || Use == SlotUse::Target;
}

/// What follows the option's name in the message. Empty if there is no fault.
static std::string faultIn(const Slot &Pair, ASTContext &AST) {
  const Value &Item = Pair.Item;
  SlotUse Use = Pair.Option->Use;
  if (takesNumber(Use))
    return faultInNumber(*Pair.Option, Item, AST);
  if (Use == SlotUse::Buffer)
    return faultInBuffer(Item, AST);
  if (Use == SlotUse::FloatOutput && isAddress(Item))
    return "is given a pointer, but the driver writes the time into the slot "
           "itself; what it points to is never written";
  if (QualType Pointee = Item.originalPointee();
      Use == SlotUse::NameArray && !Pointee.isNull() && Pointee->isCharType())
    return "takes a pointer to an array of names, but is given a single string";
  if ((Use == SlotUse::NameArray || Use == SlotUse::AddressArray) &&
      isNumber(Item, AST))
    return "takes a pointer to an array, but is given a number";
  return "";
}

/// Whether a helper that is handed this wrong value is right to store it.
static bool isCallersFault(const Slot &Pair) {
  const Expr *Argument = Pair.Item.Argument;
  return Argument && takesNumber(Pair.Option->Use) &&
         (!isAddress(Pair.Item) || Argument->getType()->isVoidPointerType());
}

/// What to do about a size that is given a buffer, or "" if \p Pair is none.
static StringRef adviceOnSize(const Slot &Pair, const Options &Seen,
                              const ASTContext &AST) {
  std::optional<int64_t> Key = Pair.Key.asNumber();
  QualType Pointee = Pair.Item.originalPointee();
  if (Key != InfoLogSizeKey && Key != ErrorLogSizeKey)
    return "";
  int64_t BufferKey =
      Key == InfoLogSizeKey ? InfoLogBufferKey : ErrorLogBufferKey;
  for (const Slot &Other : llvm::concat<const Slot>(Seen.Slots, Seen.Appended))
    if (Other.Key.asNumber() == BufferKey && isNumber(Other.Item, AST))
      return "the buffer and its size are swapped; give each to its own key";
  return !Pointee.isNull() && Pointee->isCharType()
             ? "pass the size of the buffer in bytes, cast to 'void *'"
             : "";
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<std::pair<const Expr *, const OptionInfo *>> Reported;
  for (const JitCall &Call : jitCalls(P)) {
    for (const Options &Seen : Call.each<Options>()) {
      // The values stand beside the wrong keys, and the fault is not theirs.
      if (Seen.IsMisaligned)
        continue;
      for (const Slot &Pair :
           llvm::concat<const Slot>(Seen.Slots, Seen.Appended)) {
        if (!Pair.Option || !Pair.Item.Source)
          continue;
        std::string Fault = faultIn(Pair, P.ast());
        const Expr *Supplier =
            isCallersFault(Pair) ? Pair.Item.Argument : Pair.Item.Source;
        if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Supplier))
          Supplier = Default->getExpr();
        if (Fault.empty() || !Reported.insert({Supplier, Pair.Option}).second)
          continue;
        StringRef Name =
            Pair.Key.Source ? spelledName(Pair.Key.Source, P.ast()) : "";
        if (!keyNamed(Name))
          Name = Pair.Option->Name;
        Finding &Report = Out.report(
            P.site(Supplier->getBeginLoc(), Supplier->getSourceRange()),
            Pair.Option->Name, "'" + Name + "' " + Fault);
        if (Pair.Key.Source)
          Report.Notes.push_back(
              P.note(Pair.Key.Source->getBeginLoc(), "the key is given here"));
        Report.Notes.push_back(P.note(
            Call.Loc, "the options go to '" + Call.Entry->Name + "' here"));
        if (!isAddress(Pair.Item) || Pair.Option->Use > SlotUse::FloatOutput)
          continue;
        if (StringRef Advice = adviceOnSize(Pair, Seen, P.ast());
            !Advice.empty())
          Report.advise(Advice.str());
        else
          offerNumber(P, Report, *Supplier, Pair, Call);
      }
    }
  }
}

extern const Check OptionValueCheck{.Name = "cuda-jit-option-value",
                                    .RunsOn = Side::Host,
                                    .Words = entryPointWords(),
                                    .Run = run};

} // namespace cudalint
