#include "analysis/Syntax.h"
#include "analysis/jit/JitModel.h"
#include "analysis/jit/Options.h"
#include "checks/Check.h"
#include "checks/fix/Fixes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cudalint {

using namespace jit;

namespace {

struct Fault {
  /// Follows the option's name.
  std::string Message;
  /// Whether a helper that is handed this value is right to store it.
  bool IsCallersFault = false;
};

} // namespace

/// What the value pointed to before it was cast; null if that is not known.
static QualType pointeeType(const Value &Item) {
  if (Item.Original.isNull() || !Item.Original->isPointerType())
    return {};
  return Item.Original->getPointeeType();
}

static bool isAddress(const Value &Item) {
  return Item.Kind == Value::Pointer ||
         (Item.Kind == Value::Symbol && !pointeeType(Item).isNull());
}

/// An integer as wide as a pointer may hold an address, unless it is a size.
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
  auto LookIn = [&](StringRef Name) {
    return AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name));
  };
  for (const NamedDecl *Found : LookIn("CUjit_target"))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      if (const EnumDecl *Targets = Alias->getUnderlyingType()->getAsEnumDecl())
        return llvm::none_of(Targets->enumerators(), [&](const auto *Target) {
          return Target->getInitVal() == Number;
        });
  return false;
}

static std::optional<Fault> faultInNumber(const OptionInfo &Option,
                                          const Value &Item, ASTContext &AST) {
  if (isAddress(Item))
    return Fault{"takes the number itself, cast to 'void *', but is given a "
                 "pointer; the driver uses the address as the number",
                 Item.Argument &&
                     Item.Argument->getType()->isVoidPointerType()};
  if (Item.Kind != Value::Number)
    return std::nullopt;
  // The driver reads the low half of the slot.
  int64_t Number = static_cast<int32_t>(Item.Int);
  if (Option.Max && (Number < 0 || Number > *Option.Max))
    return Fault{llvm::formatv("takes {0}, but is given {1}",
                               *Option.Max == 1
                                   ? "0 or 1"
                                   : "0 to " + std::to_string(*Option.Max),
                               Number),
                 true};
  if (Option.Use == SlotUse::Target && isUnknownTarget(Number, AST))
    return Fault{llvm::formatv("takes a value of 'CUjit_target', but is given "
                               "{0}, which this toolkit does not list",
                               Number),
                 true};
  return std::nullopt;
}

static std::optional<Fault> faultInBuffer(const Value &Item,
                                          const ASTContext &AST) {
  if (isNumber(Item, AST))
    return Fault{"takes a pointer to a buffer, but is given a number; the "
                 "driver writes the log to that address"};
  QualType Pointee = pointeeType(Item);
  if (Pointee.isNull())
    return std::nullopt;
  StringRef Class = standardClassName(Pointee);
  if (Pointee->isPointerType() || isPointerLike(Pointee))
    return Fault{"takes a pointer to a buffer, but is given the address of a "
                 "pointer; the driver writes the log over that pointer"};
  if (Class == "basic_string" || Class == "vector")
    return Fault{"takes a pointer to a buffer, but is given the address of a "
                 "container; the driver writes the log over the container "
                 "itself, so pass its data()"};
  if (Pointee->isArithmeticType() && !Pointee->isAnyCharacterType() &&
      Item.Target && Item.Target->Kind == Place::Variable)
    return Fault{"takes a pointer to a buffer, but is given the address of a "
                 "number; the driver writes the log over it"};
  return std::nullopt;
}

static std::optional<Fault> faultIn(const Slot &Pair, ASTContext &AST) {
  const Value &Item = Pair.Item;
  switch (Pair.Option->Use) {
  case SlotUse::Number:
  case SlotUse::Target:
    return faultInNumber(*Pair.Option, Item, AST);
  case SlotUse::Buffer:
    return faultInBuffer(Item, AST);
  case SlotUse::FloatOutput:
    if (isAddress(Item))
      return Fault{"is given a pointer, but the driver writes the time into "
                   "the slot itself; what it points to is never written"};
    return std::nullopt;
  case SlotUse::NameArray:
    if (QualType Pointee = pointeeType(Item);
        !Pointee.isNull() && Pointee->isCharType())
      return Fault{"takes a pointer to an array of names, but is given a "
                   "single string"};
    [[fallthrough]];
  case SlotUse::AddressArray:
    if (isNumber(Item, AST))
      return Fault{"takes a pointer to an array, but is given a number"};
    return std::nullopt;
  case SlotUse::Ignored:
    return std::nullopt;
  }
  llvm_unreachable("unknown use of a slot");
}

static void run(Pass &P, Reporter &Out) {
  llvm::DenseSet<std::pair<const Expr *, const OptionInfo *>> Reported;
  for (const JitCall &Call : P.analysis<JitModel>().calls()) {
    for (const Options &Seen : Call.each<Options>()) {
      // The values stand beside the wrong keys, and the fault is not theirs.
      if (Seen.IsMisaligned)
        continue;
      for (const Slot &Pair :
           llvm::concat<const Slot>(Seen.Slots, Seen.Appended)) {
        if (!Pair.Option || !Pair.Item.Source)
          continue;
        std::optional<Fault> Found = faultIn(Pair, P.ast());
        if (!Found)
          continue;
        const Expr *Supplier = Found->IsCallersFault && Pair.Item.Argument
                                   ? Pair.Item.Argument
                                   : Pair.Item.Source;
        if (!Reported.insert({Supplier, Pair.Option}).second)
          continue;
        StringRef Name =
            Pair.Key.Source ? spelledName(Pair.Key.Source, P.ast()) : "";
        if (!keyNamed(Name))
          Name = Pair.Option->Name;
        Finding &Report = Out.report(
            P.site(Supplier->getBeginLoc(), Supplier->getSourceRange()),
            Pair.Option->Name, "'" + Name + "' " + Found->Message);
        if (Pair.Key.Source)
          Report.Notes.push_back(
              P.note(Pair.Key.Source->getBeginLoc(), "the key is given here"));
        Report.Notes.push_back(P.note(
            Call.Loc, "the options go to '" + Call.Entry->Name + "' here"));
        if (isAddress(Pair.Item) && Pair.Option->Use <= SlotUse::FloatOutput)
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
