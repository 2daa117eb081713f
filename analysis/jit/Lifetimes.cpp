#include "analysis/jit/Lifetimes.h"

using namespace clang;

namespace cudalint::jit {

namespace {

/// Memory that the driver keeps writing to while a link lives.
struct BorrowedBuffer {
  const Place *Memory = nullptr;
  const OptionInfo *Option = nullptr;
  JitCall *Link = nullptr;
  const Place *Handle = nullptr;
  const Expr *FreedBy = nullptr;

  bool operator==(const BorrowedBuffer &) const = default;
};

/// A fact of a path.
using Borrowed = std::vector<BorrowedBuffer>;

/// The blocks of the functions that have been asked about.
class Scopes {
public:
  /// The block whose end is that of a local variable, or else \p Body.
  const Stmt *of(const VarDecl *Variable, const Stmt *Body) {
    if (Indexed.insert(Body).second)
      forEachNode(Body, [&](const Stmt *Node) {
        for (const Stmt *Child : Node->children()) {
          Parents[Child] = Node;
          if (isa<CompoundStmt>(Node))
            for (const VarDecl *Declared : variablesIn(Child))
              Blocks[Declared] = Node;
        }
      });
    return Blocks.lookup_or(Variable, Body);
  }

  bool contains(const Stmt *Scope, const Stmt *Node) const {
    while (Node && Node != Scope)
      Node = Parents.lookup(Node);
    return Node;
  }

private:
  llvm::DenseSet<const Stmt *> Indexed;
  llvm::DenseMap<const Stmt *, const Stmt *> Parents;
  llvm::DenseMap<const VarDecl *, const Stmt *> Blocks;
};

} // namespace

/// Where memory has died, if it has by the time of the call \p User. With
/// no call, after the root function has ended.
static SourceLocation endOfLife(const BorrowedBuffer &Buffer,
                                const JitCall *User, Scopes &Blocks) {
  if (Buffer.FreedBy)
    return Buffer.FreedBy->getBeginLoc();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Buffer.Memory->root()->Decl);
  const Context *Owner = Buffer.Memory->root()->Owner;
  // A local may be built right where its function returns it.
  if (!Variable || !Owner || !Owner->Function || Variable->isNRVOVariable())
    return {};
  const Stmt *Code = Owner->Function->getBody();
  const Stmt *Scope = Blocks.of(Variable, Code);
  const Expr *Now = User ? User->Call : nullptr;
  for (const Context *Where = User ? User->Where : nullptr; Where;
       Where = Where->Caller) {
    // Destructors and initialisers run from no known place.
    if (!Now || !Where->Function ||
        (Where == Owner && (Scope == Code || Blocks.contains(Scope, Now))))
      return {};
    Now = Where->Call;
  }
  return Scope->getEndLoc();
}

/// Blames the first buffer that is dead by the time of \p User on its link.
static void checkLifetime(const BorrowedBuffer &Buffer, const JitCall *User,
                          Scopes &Blocks) {
  if (Expiry &End = Buffer.Link->edit<Expiry>(); End.DiesAt.isInvalid())
    End = {Buffer.Option, endOfLife(Buffer, User, Blocks), User};
}

static void dropIf(State &S, auto IsOver) {
  S.Run->scan(S.get<Borrowed>().size());
  if (llvm::any_of(S.get<Borrowed>(), IsOver))
    llvm::erase_if(S.edit<Borrowed>(), IsOver);
}

static void giveOptions(const EntryCall &Call, State &S, Scopes &Blocks) {
  const Options &Given = Call.Seen.get<Options>();
  auto Give = [&](const Value &Pointer, const OptionInfo *Option,
                  bool IsWritten) {
    if (!Pointer.Target)
      return;
    BorrowedBuffer Buffer{Pointer.buffer(), Option, Call.Record, Call.Handle};
    // A container of unknown length may have handed its elements on.
    if (S.lengthOf(Buffer.Memory).asNumber())
      checkLifetime(Buffer, Call.Record, Blocks);
    if (IsWritten && Call.Entry.Does == Role::Create)
      S.edit<Borrowed>().push_back(Buffer);
  };
  Give(Given.Values, nullptr, Given.hasOutputs());
  for (const Slot &Pair : Given.Slots)
    if (Pair.Option && Pair.Option->Use == SlotUse::Buffer)
      Give(Pair.Item, Pair.Option,
           Pair.Item.Target && Pair.Item.Target->Kind == Place::Element);
}

static bool endsLink(StringRef Name) {
  const EntryPoint *Entry = entryPointNamed(Name);
  return Entry && Entry->From == Library::Driver &&
         (Entry->Does == Role::Complete || Entry->Does == Role::Destroy);
}

namespace {

class LifetimeTracker : public JitTracker {
public:
  void onEntryPoint(EntryCall &Call, State &S) override {
    Role Does = Call.Entry.Does;
    if (Does == Role::Create || Does == Role::Destroy)
      dropIf(S, [&](const BorrowedBuffer &Buffer) {
        return Buffer.Handle == Call.Handle;
      });
    giveOptions(Call, S, Blocks);
    if (Does != Role::Add && Does != Role::Complete)
      return;
    for (const BorrowedBuffer &Buffer : S.get<Borrowed>()) {
      // A handle that the engine has lost track of may be that of any link.
      if (Does == Role::Complete &&
          (Buffer.Handle == Call.Handle || !Call.Creator))
        MayBeCompleted.insert(Buffer.Link);
      if (Buffer.Handle == Call.Handle)
        checkLifetime(Buffer, Call.Record, Blocks);
    }
  }

  void onFree(const Value &Pointer, const Expr *By, State &S) override {
    if (Pointer.Target && Pointer.Target->root()->Kind == Place::Heap)
      for (BorrowedBuffer &Buffer : S.edit<Borrowed>())
        if (Buffer.Memory->root() == Pointer.Target->root())
          Buffer.FreedBy = By;
  }

  void onMove(llvm::function_ref<void(const Place *&)> Relocate,
              State &S) override {
    if (!S.get<Borrowed>().empty())
      for (BorrowedBuffer &Buffer : S.edit<Borrowed>())
        Relocate(Buffer.Memory);
  }

  /// Unseen code may finish a link, or move a container's elements elsewhere.
  void onOverwrite(const PlaceSet &Changed, State &S) override {
    dropIf(S, [&](const BorrowedBuffer &Buffer) {
      if (Changed.contains(Buffer.Handle->buffer())) {
        MayBeCompleted.insert(Buffer.Link);
      } else if (fixedLength(Buffer.Memory->Type) || Buffer.Memory->Maker ||
                 llvm::none_of(Changed, std::bind_front(&Place::isWithin,
                                                        Buffer.Memory))) {
        return false;
      }
      // What lies beside the handle lasts as long as that does.
      if (const Gap *Open = S.Run->skippedCode();
          Open && !(Changed.contains(Buffer.Handle->buffer()) &&
                    llvm::any_of(Changed, std::bind_front(&Place::isWithin,
                                                          Buffer.Memory))))
        S.Run->dependOn(Open);
      return true;
    });
  }

  size_t signature(const State &S) const override {
    return S.get<Borrowed>().size();
  }

  void join(State &S, const State &Other) override {
    if (S.get<Borrowed>() == Other.get<Borrowed>())
      return;
    dropIf(S, [&](const BorrowedBuffer &Buffer) {
      return !llvm::is_contained(Other.get<Borrowed>(), Buffer);
    });
  }

  void onPathEnd(const State &S, PathEnd End) override {
    for (const BorrowedBuffer &Buffer : S.get<Borrowed>())
      if (End == PathEnd::Returns && outlivesRoot(Buffer.Handle, S))
        Abandoned.push_back(Buffer);
  }

  void conclude(Engine &Run, const JitCalls &) override {
    if (Abandoned.empty() || Run.isExhausted() || Run.hasUnseenName(endsLink))
      return;
    for (const BorrowedBuffer &Buffer : Abandoned)
      if (!MayBeCompleted.contains(Buffer.Link))
        checkLifetime(Buffer, nullptr, Blocks);
  }

private:
  /// What links leave behind in the root function, and the links that may be
  /// completed before that function ends.
  Borrowed Abandoned;
  llvm::DenseSet<const JitCall *> MayBeCompleted;
  Scopes Blocks;
};

} // namespace

std::unique_ptr<JitTracker> trackLifetimes() {
  return std::make_unique<LifetimeTracker>();
}

} // namespace cudalint::jit
