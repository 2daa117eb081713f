// What the engine computes with: places in memory, values, and terms that
// say where an unknown value came from. Places and terms are shared by all
// paths, so they compare by address.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"

#include <deque>
#include <functional>
#include <map>

namespace cudalint::symbolic {

using clang::Expr, clang::FunctionDecl, clang::QualType, clang::ValueDecl;
using llvm::ArrayRef, llvm::SmallVector, llvm::StringRef;

class Universe;
struct Place;
struct Term;
struct Value;

/// A set of properties that trackers define and give to terms, values and
/// paths.
using Marks = uint64_t;

/// A mark that no other tracker has, to initialise a global constant with.
Marks newMark();

/// Terms that derive from the root function's arguments or object, and from
/// what a global or static variable held at first.
inline const Marks FromCaller = newMark(), FromGlobal = newMark();

/// One activation of a function, known by the calls that lead to it.
struct Context {
  const Context *Caller = nullptr;
  const Expr *Call = nullptr;
  /// Null for the initialiser of a variable.
  const FunctionDecl *Function = nullptr;
  /// How many callers it has.
  unsigned Depth = 0;
  /// The variables and temporaries that die with it.
  mutable SmallVector<const Place *, 0> Locals;

  const Context *root() const { return Caller ? Caller->root() : this; }
};

enum class Limit {
  Budget,    ///< The run has used up its budget.
  CallDepth, ///< A call is too deep.
  Recursion, ///< A function is running already.
  Helper,    ///< A function is not worth its cost.
  Loop,      ///< A loop of known length is cut short.
  Paths,     ///< Paths were dropped that no other stands for.
  Length,    ///< An array or a text is too long.
};

/// Code that the engine has left unexplored.
struct Gap {
  Limit Reached;
  /// The activation that met the limit.
  const Context *Where = nullptr;
  /// The function or the table that was skipped, if any.
  const ValueDecl *Skipped = nullptr;
  /// The loop, the call or the condition, if any.
  const clang::Stmt *At = nullptr;
};

/// An object or a part of one. The elements of a container are its own parts,
/// and a pointer to a buffer points to the buffer's element 0.
struct Place {
  enum Kinds {
    Variable,
    Temporary,
    Heap,
    Foreign, ///< What an unknown pointer points to.
    Field,
    Element,
    Length, ///< The number of elements in a container or a heap block.
    Tail,   ///< What has been appended to a container of unknown length.
  };
  static constexpr int64_t AnyIndex = INT64_MIN;

  Kinds Kind;
  const Place *Parent = nullptr;
  int64_t Index = 0;
  /// The activation with which a variable or a temporary dies.
  const Context *Owner = nullptr;
  const ValueDecl *Decl = nullptr;
  /// Null where it is not known.
  QualType Type;
  /// What an object holds before anything is stored in it.
  const Term *Initial = nullptr;
  /// What allocated a heap block.
  const Expr *Maker = nullptr;
  /// For an element at AnyIndex, the gap in which its index was lost.
  const Gap *Cause = nullptr;
  mutable SmallVector<const Place *, 0> Parts;
  /// For a root, the places that have pointed into it on any path.
  mutable llvm::SmallSetVector<const Place *, 1> Referrers;
  Universe *World = nullptr;

  const Place *part(Kinds Kind, int64_t Index = 0,
                    const ValueDecl *Member = nullptr) const;
  const Place *element(int64_t At) const { return part(Element, At); }
  /// Fields are known by name, so that related types share them.
  const Place *field(const ValueDecl *Member) const;
  const Place *field(StringRef Name) const;
  /// The place \p By elements further on.
  const Place *offset(int64_t By) const;
  const Place *offset(const Value &By) const;

  const Place *root() const { return Parent ? Parent->root() : this; }
  /// The memory that a pointer to this place gives access to.
  const Place *buffer() const { return Kind == Element ? Parent : this; }
  bool isWithin(const Place *Whole) const {
    return this == Whole || (Parent && Parent->isWithin(Whole));
  }
  bool overlaps(const Place *Other) const {
    return isWithin(Other) || Other->isWithin(this);
  }
  /// Whether it is in a global or static variable.
  bool isStatic() const { return root()->Kind == Variable && !root()->Owner; }
};

struct Term {
  enum Kinds {
    Unknown,
    Constant,  ///< Number.
    Literal,   ///< Chars, as written at Origin.
    Digits,    ///< The operand, printed in decimal.
    Address,   ///< A pointer to the one place in Holds.
    Global,    ///< What a global or static variable held at first.
    Part,      ///< A field, element or pointee of the operand.
    Operation, ///< The BinaryOperatorKind in Number, on the operands.
    Not,
    Derived, ///< Made by the standard library from the operands, in order.
    Opaque,  ///< Made from the operands by code that is not visible.
    Output,  ///< Written by Origin, a call that a tracker evaluates.
    Either,  ///< One of the operands, where paths were merged.
    Stored,  ///< The first operand, with the others at unknown indices in it.
  };

  Kinds Kind = Unknown;
  const Expr *Origin = nullptr;
  SmallVector<const Term *, 2> Operands;
  int64_t Number = 0;
  /// The variable that held the value at first, or the field that a Part is.
  const ValueDecl *Decl = nullptr;
  /// What was asked about, if the value is the answer to a question.
  const Term *Subject = nullptr;
  /// The places to which the value may keep a pointer.
  ArrayRef<const Place *> Holds;
  StringRef Chars;
  /// If there are any, the value is a text: these in a row.
  SmallVector<const Term *, 0> Pieces;
  Marks Marked = 0;
  /// A gap without which more might be known of it. Its operands may have more.
  const Gap *Cause = nullptr;
  /// Equal for the terms that the same code makes on different paths.
  size_t Shape = 0;
  /// Set once the value has been used as a pointer.
  mutable const Place *Pointee = nullptr;

  bool has(Marks Any) const { return Marked & Any; }
  bool anyOperandHas(Marks Any) const {
    return llvm::any_of(Operands, [&](const Term *T) { return T->has(Any); });
  }
  bool isOperation(clang::BinaryOperatorKind Opcode) const {
    return Kind == Operation && Number == Opcode;
  }
};

struct Value {
  enum Kinds { Unset, Number, Pointer, Function, Symbol };

  Kinds Kind = Unset;
  /// Whether Source is final, as a tracker has said. Paths that differ in such
  /// a value, or in a marked one, are not merged.
  bool IsPinned = false;
  Marks Marked = 0;
  /// The number, or the one by which a tracker knows the function.
  int64_t Int = 0;
  const Place *Target = nullptr;
  const Term *Sym = nullptr;
  const FunctionDecl *Callee = nullptr;
  /// The expression that supplied the value.
  const Expr *Source = nullptr;
  /// The argument, if the value came to Source through parameters.
  const Expr *Argument = nullptr;
  /// The type before casts between pointers and integers hid it, or null.
  QualType Original;
  /// How many loops of unknown length were running when it was stored.
  unsigned LoopDepth = 0;

  static Value number(int64_t Int) { return {.Kind = Number, .Int = Int}; }
  static Value pointer(const Place *Target) {
    return {.Kind = Pointer, .Target = Target};
  }
  static Value symbol(const Term *Sym) { return {.Kind = Symbol, .Sym = Sym}; }

  std::optional<int64_t> asNumber() const {
    return Kind == Number ? std::optional(Int) : std::nullopt;
  }
  /// The memory that it gives access to, or null.
  const Place *buffer() const { return Target ? Target->buffer() : nullptr; }
  /// What it pointed to before it was cast, or null.
  QualType originalPointee() const {
    bool WasPointer = !Original.isNull() && Original->isPointerType();
    return WasPointer ? Original->getPointeeType() : QualType();
  }
  /// The index of the element that it points to.
  std::optional<int64_t> index() const;
  bool has(Marks Any) const { return (Marked & Any) || (Sym && Sym->has(Any)); }
  bool isSameAs(const Value &Other) const {
    return Kind == Other.Kind && Int == Other.Int && Target == Other.Target &&
           Sym == Other.Sym && Callee == Other.Callee;
  }
};

/// Makes and owns the contexts, places and terms.
class Universe {
public:
  explicit Universe(clang::ASTContext &AST) : AST(AST) {}

  const Context *context(const Context *Caller, const Expr *Call,
                         const FunctionDecl *Function);

  const Gap *gap(const Gap &New);

  const Place *variable(const ValueDecl *Decl, const Context *Owner);
  const Place *temporary(const Expr *Maker, const Context *Owner);
  const Place *heap(const Expr *Maker, const Context *Where);
  const Place *literal(const clang::StringLiteral *Text);
  const Place *pointee(const Value &Pointer);
  /// A new object that the root function's caller has.
  const Place *callersObject() {
    return pointee(symbol({.Marked = FromCaller}));
  }

  const Term *make(Term New);
  Value symbol(Term New) { return Value::symbol(make(std::move(New))); }
  /// A lasting copy for Term::Holds.
  ArrayRef<const Place *> holding(ArrayRef<const Place *> Held);
  Value unknown(const Expr *Origin = nullptr);
  const Term *termOf(const Value &V);
  const Term *part(const Term *Whole, const Place *Part);
  const Term *operation(clang::BinaryOperatorKind Opcode, const Term *Left,
                        const Term *Right);
  const Term *negation(const Term *Operand);
  /// The one result of a function that only answers a question.
  const Term *answer(const FunctionDecl *Function, const Term *Subject,
                     const Gap *Cause);

  clang::ASTContext &AST;
  /// Lets the running trackers mark each new term.
  std::function<void(Term &)> Mark;

private:
  friend Place;
  using Key = std::tuple<int, const void *, const void *, int64_t>;

  const Place *intern(const void *Identity, const void *Scope, Place New);
  const Term *intern(const Key &Identity, Term New);

  std::map<Key, Context> Contexts;
  std::map<std::pair<Key, const void *>, Gap> Gaps;
  llvm::DenseMap<Key, Place *> SharedPlaces;
  llvm::DenseMap<Key, const Term *> SharedTerms;
  llvm::DenseMap<StringRef, const Term *> Texts;
  std::deque<Place> Places;
  std::deque<Term> Terms;
  llvm::BumpPtrAllocator Lists;
};

} // namespace cudalint::symbolic
