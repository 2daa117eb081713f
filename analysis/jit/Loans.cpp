// A link that was created with output options writes to the values array and to
// the log buffers in every later step, so they must last as long as it does.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

void Interpreter::lendOptions(Step &Link, const Place *Handle,
                              const Arrival &Seen, State &S) {
  llvm::erase_if(S.Loans,
                 [&](const Loan &Lent) { return Lent.Handle == Handle; });
  auto Lend = [&](const Value &Pointer, const OptionInfo *Option) {
    if (Pointer.Target)
      S.Loans.push_back({&Link, Handle, Pointer.Target->buffer(), Option});
  };
  if (llvm::any_of(Seen.Slots, [](const Slot &Pair) {
        return Pair.Option && Pair.Option->IsOverwritten;
      }))
    Lend(Seen.Values, nullptr);
  for (const Slot &Pair : Seen.Slots)
    if (Pair.Option && Pair.Option->Use == SlotUse::Buffer &&
        Pair.Item.Target && Pair.Item.Target->Kind == Place::Element)
      Lend(Pair.Item, Pair.Option);
}

/// The block whose end is that of a local variable.
static const CompoundStmt *scopeOf(const ValueDecl *Variable,
                                   const Stmt *Body) {
  const CompoundStmt *Scope = nullptr;
  forEachNode(Body, [&](const Stmt *Node) {
    if (const auto *Block = dyn_cast<CompoundStmt>(Node))
      for (const Stmt *Statement : Block->body())
        if (const auto *Declaration = dyn_cast<DeclStmt>(Statement))
          if (llvm::is_contained(Declaration->decls(), Variable))
            Scope = Block;
  });
  return Scope;
}

/// The local variable that holds a place, unless it may be built right where
/// the function returns it.
static const VarDecl *localHolding(const Place *Memory) {
  const Place *Root = Memory->root();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Root->Decl);
  return Variable && Root->Owner && Root->Owner->Function &&
                 !Variable->isNRVOVariable()
             ? Variable
             : nullptr;
}

/// Where lent memory has died, if it has by the time of the call \p Now. With
/// no call, after the root function has ended.
SourceLocation Interpreter::endOfLife(const Loan &Lent, const Expr *Now) const {
  if (Lent.FreedBy)
    return Lent.FreedBy->getBeginLoc();
  const VarDecl *Variable = localHolding(Lent.Memory);
  if (!Variable)
    return {};
  const Context *Owner = Lent.Memory->root()->Owner;
  const Stmt *Code = Owner->Function->getBody();
  const Stmt *Scope = scopeOf(Variable, Code);
  if (Now)
    for (const Context *Where = Current.Where; Where; Where = Where->Caller) {
      // Destructors and initialisers run from no known place.
      if (!Now || !Where->Function ||
          (Where == Owner && (!Scope || contains(Scope, Now))))
        return {};
      Now = Where->Call;
    }
  return (Scope ? Scope : Code)->getEndLoc();
}

void Interpreter::findDeadOptions(Step &At, const Arrival &Seen,
                                  const State &S) {
  auto Check = [&](const Value &Pointer, const OptionInfo *Option) {
    const Place *Memory = Pointer.Target ? Pointer.Target->buffer() : nullptr;
    // A container of unknown length may have handed its elements on.
    if (At.Expired || !Memory || !S.lengthOf(Memory).asNumber())
      return;
    if (SourceLocation End = endOfLife({.Memory = Memory}, At.Call);
        End.isValid())
      At.Expired = {Option, End, &At};
  };
  Check(Seen.Values, nullptr);
  for (const Slot &Pair : Seen.Slots)
    if (Pair.Option && Pair.Option->Use == SlotUse::Buffer)
      Check(Pair.Item, Pair.Option);
}

void Interpreter::useLink(const Step &User, const Place *Handle, State &S) {
  for (const Loan &Lent : S.Loans) {
    // A handle that the model has lost track of may be that of any link.
    if (User.Entry->Does == Role::Complete &&
        (Lent.Handle == Handle || !User.Link))
      MayBeCompleted.insert(Lent.Link);
    if (Lent.Handle != Handle || Lent.Link->Expired)
      continue;
    if (SourceLocation End = endOfLife(Lent, User.Call); End.isValid())
      Lent.Link->Expired = {Lent.Option, End, &User};
  }
}

void Interpreter::noteFreed(const Value &Pointer, const Expr *By, State &S) {
  if (Pointer.Target && Pointer.Target->root()->Kind == Place::Heap)
    for (Loan &Lent : S.Loans)
      if (Lent.Memory->root() == Pointer.Target->root())
        Lent.FreedBy = By;
}

/// Unseen code may finish a link, or move a container's elements elsewhere.
void Interpreter::loseTrackOfLoans(const PlaceSet &Changed, State &S) {
  llvm::erase_if(S.Loans, [&](const Loan &Lent) {
    if (Changed.contains(Lent.Handle->buffer())) {
      MayBeCompleted.insert(Lent.Link);
      return true;
    }
    return !fixedLength(Lent.Memory->Type) && !Lent.Memory->Maker &&
           llvm::any_of(Changed, [&](const Place *Object) {
             return Lent.Memory->isWithin(Object);
           });
  });
}

void Interpreter::noteEscapedLinks(const State &S) {
  for (const Loan &Lent : S.Loans)
    if (outlivesRoot(Lent.Handle, S))
      Abandoned.push_back(Lent);
}

void Interpreter::concludeLoans() {
  bool MayHaveLostStep = llvm::any_of(Entered, [](const Body *Code) {
    return llvm::any_of(Code->UnseenNames.keys(), [](StringRef Name) {
      const EntryPoint *Entry = entryPointNamed(Name);
      return Entry && Entry->From == Library::Driver &&
             (Entry->Does == Role::Complete || Entry->Does == Role::Destroy);
    });
  });
  if (Spent >= Budget || MayHaveLostStep)
    return;
  for (const Loan &Lent : Abandoned)
    if (!Lent.Link->Expired && !MayBeCompleted.contains(Lent.Link))
      if (SourceLocation End = endOfLife(Lent, nullptr); End.isValid())
        Lent.Link->Expired = {Lent.Option, End};
}

} // namespace cudalint::jit
