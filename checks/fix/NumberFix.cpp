// Puts a number in the slot of a JIT option, in place of its address.
#include "analysis/jit/Options.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"
#include "checks/fix/MacroUse.h"
#include "checks/fix/Names.h"

#include "clang/AST/ParentMapContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cudalint {

using namespace jit;

namespace {

/// Whether what takes \p E would take a `void *` as well.
bool acceptsAnyPointer(const Expr &E, ASTContext &AST) {
  if (E.getType()->isVoidPointerType())
    return true;
  for (const DynTypedNode &Parent : AST.getParents(E)) {
    if (const auto *Cast = Parent.get<CastExpr>())
      return Cast->getType()->isIntegerType() || acceptsAnyPointer(*Cast, AST);
    if (Parent.get<ParenExpr>() || Parent.get<MaterializeTemporaryExpr>())
      return acceptsAnyPointer(*Parent.get<Expr>(), AST);
    const auto *Call = Parent.get<CallExpr>();
    const auto *Construct = Parent.get<CXXConstructExpr>();
    const FunctionDecl *Callee = Call        ? Call->getDirectCallee()
                                 : Construct ? Construct->getConstructor()
                                             : nullptr;
    return Callee && Callee->getPrimaryTemplate();
  }
  return false;
}

/// The variable whose initialiser holds \p Node, or null.
const VarDecl *initialisedBy(const DynTypedNode &Node, ASTContext &AST) {
  if (!Node.get<Expr>())
    return Node.get<VarDecl>();
  DynTypedNodeList Parents = AST.getParents(Node);
  return Parents.empty() ? nullptr : initialisedBy(Parents[0], AST);
}

/// Null outside functions.
const FunctionDecl *functionAround(const DynTypedNode &Node, ASTContext &AST) {
  if (const auto *Function = Node.get<FunctionDecl>())
    return Function;
  if (const auto *Lambda = Node.get<LambdaExpr>())
    return Lambda->getCallOperator();
  DynTypedNodeList Parents = AST.getParents(Node);
  return Parents.empty() ? nullptr : functionAround(Parents[0], AST);
}

/// Where \p Function makes the call, or calls the helper that does.
SourceLocation placeOfCall(const JitCall &Call, const DeclContext *Function) {
  for (const Context *Where = Call.Where; Where->Caller; Where = Where->Caller)
    if (Where->Call && Where->Caller->Function == Function)
      return Where->Call->getEndLoc();
  return Call.Call->getEndLoc();
}

/// The operand of `&`, or null.
const Expr *addressedBy(const Expr *E) {
  const auto *Address = dyn_cast<UnaryOperator>(E->IgnoreParenCasts());
  return Address && Address->getOpcode() == UO_AddrOf
             ? Address->getSubExpr()->IgnoreParens()
             : nullptr;
}

/// The variable or member that \p E is, and does not only refer to.
const ValueDecl *objectNamedBy(const Expr *E) {
  const ValueDecl *Named = E ? referencedDecl(E) : nullptr;
  return Named && !Named->getType()->isReferenceType() ? Named : nullptr;
}

/// How a function uses the objects that it names. A use that is neither a read
/// nor a write may make an alias.
struct Accesses {
  llvm::DenseSet<const Expr *> Reads, Writes;

  void add(const Stmt *Node, const Pass &P) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          (Cast->getCastKind() == CK_NoOp &&
           Cast->getType().isConstQualified()))
        Reads.insert(Cast->getSubExpr()->IgnoreParens());
    } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node)) {
      if (!Size->isArgumentType())
        Reads.insert(Size->getArgumentExpr()->IgnoreParens());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
      if (Binary->isAssignmentOp())
        Writes.insert(Binary->getLHS()->IgnoreParens());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(Node)) {
      if (Unary->isIncrementDecrementOp())
        Writes.insert(Unary->getSubExpr()->IgnoreParens());
    } else if (const auto *List = dyn_cast<InitListExpr>(Node)) {
      // An address that only goes into another slot changes nothing.
      auto IsKey = [](const Expr *E) { return E && isKeyType(E->getType()); };
      if (List->getType()->isArrayType() || llvm::any_of(List->inits(), IsKey))
        for (const Expr *Item : List->inits())
          if (Item && Item->getType()->isVoidPointerType())
            Reads.insert(addressedBy(Item));
    } else if (const auto *Call = dyn_cast<CallExpr>(Node)) {
      // The C library and the toolkit write their outputs at once.
      const FunctionDecl *Callee = Call->getDirectCallee();
      if (Callee && Callee->isExternC() && !P.isUserCode(Callee->getLocation()))
        for (const Expr *Argument : Call->arguments())
          if (const Expr *Output = addressedBy(Argument);
              Output && !Argument->getType()->isVoidPointerType())
            Writes.insert(Output);
    }
  }
};

/// Whether the slot can take the number's value of this moment, and with it the
/// driver's result.
enum class Verdict { Wrong, Unsafe, Safe };

/// Whether the words around a variable's name show that it is only read: as the
/// operand of an operator, as a condition, or by printf.
bool isOnlyRead(const Word *Name, const Builds &Others) {
  auto IsOperator = [](const Word &Each) {
    return Each.isAny({"==", "!=", "<", ">", "<=", ">=", "<<", "+", "-", "/"});
  };
  if (Name[-1].Text == "&")
    return false;
  if (IsOperator(Name[-1]) || IsOperator(Name[1]))
    return true;
  const Word *Open = Name;
  for (int Depth = 0; Depth >= 0 && !Open->isAny({";", "{"});) {
    --Open;
    Depth -= Open->nesting();
  }
  if (Open->Text != "(")
    return false;
  StringRef Taker = Open[-1].Text;
  return isOneOf(Taker, {"if", "while", "switch"}) ||
         llvm::any_of(std::array{"printf", "fprintf", "snprintf"},
                      [&](StringRef Printer) {
                        return Taker == Printer ||
                               (Name[-1].Text == "," &&
                                Others.namesIn(Taker).contains(Printer));
                      });
}

/// By what other builds do with \p Number, in text that the tree lacks.
Verdict judgeUnseen(Pass &P, const ValueDecl &Number, const Expr &Supplier,
                    const FunctionDecl *In) {
  SourceLocation At = P.sources().getFileLoc(Supplier.getBeginLoc());
  if (!buildsOf(P).isBuiltWith(Number.getLocation(), At) &&
      Number.getType().isConstQualified())
    return Verdict::Unsafe;
  if (!In || Number.getType().isConstQualified())
    return Verdict::Safe;
  const FunctionNames &Names = FunctionNames::of(P, *In);
  Verdict Worst = Names.HasUnreadText ? Verdict::Unsafe : Verdict::Safe;
  for (const Word *Use : Names.unseenUses(nameOf(&Number))) {
    bool IsOwnWord = Use->Text == nameOf(&Number);
    bool IsLate = Use->Offset > P.sources().getFileOffset(At);
    bool IsChanged =
        IsOwnWord && (Use[-1].isAny({"++", "--"}) ||
                      Use[1].isAny({"++", "--", "=", "+=", "-=", "*=", "/=",
                                    "%=", "|=", "&=", "^=", "<<=", ">>="}));
    if (IsLate && IsChanged)
      return Verdict::Wrong;
    // Any other use may change it too, or make an alias.
    if (!IsChanged && !(IsOwnWord && isOnlyRead(Use, buildsOf(P))))
      Worst = Verdict::Unsafe;
  }
  return Worst;
}

/// By what else happens to \p Number, which is null where it is known only
/// through a pointer or a reference.
Verdict judgeCopy(const Pass &P, const ValueDecl *Number, const Expr &Supplier,
                  const Slot &Pair, const JitCall &Call) {
  const auto *Function =
      Number ? dyn_cast<FunctionDecl>(Number->getDeclContext()) : nullptr;
  for (const Context *Where = Call.Where; Where && !Function;
       Where = Where->Caller)
    if (Where->Function && contains(Where->Function->getBody(), &Supplier))
      Function = Where->Function;
  if (!Function)
    return Verdict::Unsafe;

  Accesses Known;
  Known.Reads.insert(addressedBy(&Supplier));
  llvm::SmallVector<const Expr *> Names;
  llvm::DenseSet<const ValueDecl *> Aliased;
  // A node is visited before its operands.
  forEachNode(Function->getBody(), [&](const Stmt *Node) {
    Known.add(Node, P);
    const auto *E = dyn_cast<Expr>(Node);
    if (const ValueDecl *Named = objectNamedBy(E)) {
      if (Named == Number)
        Names.push_back(E);
      if (!Known.Reads.contains(E) && !Known.Writes.contains(E))
        Aliased.insert(Named);
    }
  });

  const SourceManager &Sources = P.sources();
  auto IsAfter = [&](const Expr *E, SourceLocation Loc) {
    return Sources.isBeforeInTranslationUnit(
        Sources.getFileLoc(Loc), Sources.getFileLoc(E->getBeginLoc()));
  };
  SourceLocation CallAt = placeOfCall(Call, Function);
  auto FollowsCall = [&](const Expr *E) { return IsAfter(E, CallAt); };
  bool IsAliased = !Number || Aliased.contains(Number);
  auto Changes = llvm::filter_to_vector(
      Names, [&](const Expr *Name) { return !Known.Reads.contains(Name); });
  QualType Type = Supplier.IgnoreParenCasts()->getType()->getPointeeType();
  for (const Expr *Target : Known.Writes) {
    const ValueDecl *Named = objectNamedBy(Target);
    if (IsAliased && P.ast().hasSameUnqualifiedType(Target->getType(), Type) &&
        (!Named || (!Number && Aliased.contains(Named))))
      Changes.push_back(Target);
  }
  llvm::erase_if(Changes,
                 [&](auto *E) { return !IsAfter(E, Supplier.getEndLoc()); });
  if (!llvm::all_of(Changes, FollowsCall))
    return Verdict::Wrong;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Number);
  // It was meant to be written, and has no value to pass.
  if (Variable && Variable->isLocalVarDecl() && Variable->hasLocalStorage() &&
      !Variable->hasInit() && !IsAliased &&
      llvm::none_of(Names, [&](auto *E) { return Known.Writes.contains(E); }))
    return Verdict::Wrong;
  // After the call, a loop or another call may use the slot again.
  bool IsSafe =
      Variable && Variable->hasLocalStorage() && !IsAliased &&
      Changes.empty() &&
      !(Pair.Option->IsOverwritten && llvm::any_of(Names, FollowsCall));
  return IsSafe ? Verdict::Safe : Verdict::Unsafe;
}

/// The names in a file whose elements some build follows as pointers to
/// numbers: `(int *)name[0]`, `static_cast<int *>(name[0])` or
/// `memcpy(&n, name[0], 4)`.
llvm::StringSet<> followedIn(Words Text) {
  llvm::StringSet<> Found;
  for (size_t At = 5; At + 1 < Text.size(); ++At) {
    const Word *Name = &Text[At];
    if (!Name->isName() || Name[1].Text != "[")
      continue;
    const Word *Star = Name - (Name[-1].Text == "(" ? 3 : 2);
    if ((Star->Text == "*" && Star[1].isAny({")", ">"}) &&
         !Star[-1].isAny({"char", "void"})) ||
        (Name[-5].Text == "memcpy" && Name[-1].Text == ","))
      Found.insert(Name->Text);
  }
  return Found;
}

struct FollowedNames {
  explicit FollowedNames(Pass &) {}
  mutable std::map<FileID, llvm::StringSet<>> ByFile;
};

/// Whether code reads a number through the array that \p Call takes, or through
/// \p Array. It would crash on the number itself.
bool followsSlots(Pass &P, const VarDecl *Array, const JitCall &Call,
                  FileID File) {
  auto [Known, IsNew] = P.analysis<FollowedNames>().ByFile.try_emplace(File);
  if (IsNew)
    Known->second = followedIn(buildsOf(P).outline(File).All);
  auto IsFollowed = [&](const NamedDecl *Named) {
    return Named && Known->second.contains(nameOf(Named));
  };
  return IsFollowed(Array) ||
         anyNode(Call.Arguments[Call.Entry->Values], [&](const Stmt *Node) {
           return IsFollowed(referencedDecl(Node));
         });
}

bool tryNumber(Pass &P, Finding &Fault, const Expr &Supplier, const Slot &Pair,
               const JitCall &Call) {
  const Expr *Pointer = Supplier.IgnoreParenCasts();
  QualType Pointee = Pointer->getType()->getPointeeType();
  if (Pointee.isNull() || !Pointee->isIntegralOrEnumerationType() ||
      Pointee->isCharType() || !acceptsAnyPointer(Supplier, P.ast()))
    return false;
  const Expr *Object = addressedBy(Pointer);
  std::string Number = operandText(P, Object ? Object : Pointer);
  if (Number.empty() || (!Object && !isa<DeclRefExpr, MemberExpr>(Pointer)))
    return false;
  if (!Object)
    Number.insert(0, "*");

  // A macro that uses its argument twice may need the pointer as well.
  const Expr *Replaced =
      P.macroAt(Supplier.getBeginLoc()).empty() ? &Supplier : Pointer;
  SourceLocation Loc = Replaced->getBeginLoc();
  ArgumentFate Fate =
      MacroUse(P, Loc).fateOf(Loc, P.sources().getExpansionLoc(Loc));
  if (buildsOf(P).varies(Replaced) || Fate.Most > 1 || Fate.IsUnread)
    return false;

  auto Node = DynTypedNode::create(Supplier);
  const FunctionDecl *In = functionAround(Node, P.ast());
  bool IsC = mayBeC(P, Loc, In);
  const ValueDecl *Named = objectNamedBy(Object);
  // What is only seen as constant may change under another name.
  const auto *Constant = dyn_cast_or_null<VarDecl>(Named);
  if (Constant && !Constant->getType().isConstQualified())
    Constant = nullptr;
  Verdict Copy =
      Constant ? Verdict::Safe : judgeCopy(P, Named, Supplier, Pair, Call);
  if (Named)
    Copy = std::min(Copy, judgeUnseen(P, *Named, Supplier, In));
  const VarDecl *Array = initialisedBy(Node, P.ast());
  bool IsStatic = Array && Array->hasGlobalStorage();
  if (Copy == Verdict::Wrong || (IsStatic && IsC) ||
      followsSlots(P, Array, Call,
                   P.sources().getFileID(P.sources().getFileLoc(Loc))))
    return false;

  // A static array takes the value once, and maybe before it is set.
  FixBuilder Builder(
      P, "pass the number itself",
      Copy == Verdict::Safe &&
          (!IsStatic ||
           (Constant && Constant->isUsableInConstantExpressions(P.ast()))));
  Builder.replace(Replaced,
                  IsC ? "(void *)(uintptr_t)" + Number
                      : "reinterpret_cast<void *>(static_cast<uintptr_t>(" +
                            Number + "))");
  Builder.needs({"uintptr_t"}, "stdint.h", Loc, In);
  return Builder.offer(Fault);
}

} // namespace

void offerNumber(Pass &P, Finding &Fault, const Expr &Supplier,
                 const Slot &Pair, const JitCall &Call) {
  if (Pair.Option->Use == SlotUse::FloatOutput)
    Fault.advise("leave the slot null, and memcpy the float "
                 "out of it after the call");
  else if (!tryNumber(P, Fault, Supplier, Pair, Call))
    Fault.advise("once the number is final, store it as "
                 "(void *)(uintptr_t)number");
}

} // namespace cudalint
