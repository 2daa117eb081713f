// Expressions and objects on one path, for the engine, the library's models and
// trackers alike. An expression that designates an object, or that has an
// aggregate type, evaluates to a pointer to its place.
#pragma once

#include "analysis/symbolic/Engine.h"

namespace cudalint::symbolic {

/// No longer array of plain numbers is followed element by element, and no
/// longer one of tracked values or pointers.
constexpr int64_t MaxPlainLength = 64;
constexpr int64_t MaxTrackedLength = 16384;

// Objects.cpp

/// Of an expression of the current statement that has been evaluated.
Value valueOf(const Expr *E, State &S);
/// The value itself, also where the tree has no conversion to it.
Value read(const Expr *E, State &S);
inline std::optional<int64_t> numberOf(const Expr *E, State &S) {
  return read(E, S).asNumber();
}
inline const Place *placeOf(const Expr *E, State &S) {
  return S.pointee(valueOf(E, S));
}
inline const Place *pointeeOf(const Expr *E, State &S) {
  return S.pointee(read(E, S));
}
/// The object of `E.member` or `E->member`.
const Place *objectOf(const Expr *E, State &S);
/// The text behind a pointer, or else the value.
const Term *contentOf(const Value &V, const State &S);
void bind(const Expr *E, Value V, State &S);
/// Makes \p E the final source of its value.
void pin(const Expr *E, State &S);
/// \p V, or a temporary with it if \p E needs a place.
Value resultOf(const Expr *E, const Value &V, State &S);
inline void bindResult(const Expr *E, const Value &V, State &S) {
  bind(E, resultOf(E, V, S), S);
}
const Place *newTemporary(const Expr *E, const Value &Content, State &S);
/// A pointer to a temporary for \p E that is initialised from \p Init.
Value temporaryFrom(const Expr *E, QualType Type, const Expr *Init, State &S);
/// A pointer to the first element of a new heap block.
Value allocate(const Expr *Maker, const Value &Length, const Value &Content,
               State &S);
const Place *placeOfDecl(const ValueDecl *Decl, State &S);
const Place *placeOfMember(const Place *Object, const ValueDecl *Member,
                           State &S);
/// Whether so many elements from \p First on are copied one by one.
bool isFollowedRange(const Place *First, int64_t Count, State &S);
Value thisPointer(const State &S);
void declare(const clang::VarDecl *Variable, State &S);
void initialize(const Place *To, QualType Type, const Expr *Init, State &S);
/// Runs an initialiser that stands outside the running function.
void initializeAlone(const Place *To, const ValueDecl *Decl, const Expr *Init,
                     State &S);
/// Does the work of a default constructor that the compiler supplies.
void initializeMembers(const Place *Object, const clang::CXXRecordDecl *Class,
                       State &S);

// Expressions.cpp

Value evaluate(const Expr *E, State &S);
Value evaluateCondition(const Expr *E, State &S);
/// Only the type of the \p Result tells a distance from an address.
Value compute(clang::BinaryOperatorKind Opcode, Value Left, Value Right,
              State &S, QualType Result = {});
Value negate(const Value &V, State &S);
inline Value asBool(const Value &V, State &S) {
  return negate(negate(V, S), S);
}

// Spelling.cpp

/// One way that a text may read.
struct Spelling {
  /// Stand in Text for what is not known, and for a marked number.
  static constexpr char Gap = '\1', MarkedGap = '\2';

  std::string Text;
  const Term *MarkedNumber = nullptr;
  /// The expression that supplied the first digit.
  const Expr *FirstDigit = nullptr;
  /// Whether other ways to read the same pieces were too many to list.
  bool HasUnlistedWays = false;
};

using Spellings = std::vector<Spelling>;

/// Of a string, or of the text that a pointer points to. Unknown numbers in it
/// are told apart if they have one of the marks \p Wanted. \p IsCut is set if
/// the text has too many pieces.
Spellings spell(const Term *Text, const State &S, Marks Wanted = 0,
                bool *IsCut = nullptr);

/// The text that \p E adds to a stream or a string.
const Term *textOf(const Expr *E, State &S);

/// The text of one character, by its code.
const Term *characterOf(const Expr *Code, State &S);

// Calls.cpp

void call(CallSyntax Call, State S, Outcomes &Out);
void construct(const clang::CXXConstructExpr *Construct, State S,
               Outcomes &Out);

// Indirect.cpp

/// Makes \p Call that of the function which it runs, where the path shows that.
/// Returns whether no override can take that function's place.
bool resolve(CallSyntax &Call, State &S);
/// What a call of std::make_unique() or std::make_shared() runs, or null. The
/// library's body may be absent, so it is the only one that fits the arguments.
const clang::CXXConstructorDecl *constructorBehind(const CallSyntax &Call);
/// Whether it has done the work of such a call, and taken the path.
bool makeObject(const CallSyntax &Call, State &S, Outcomes &Out);
/// Shows the trackers a lambda that unseen code is given, and may call.
void runOutOfTurn(const CallSyntax &Call, const Expr *Operand, State &S);

// Unseen.cpp

void callUnseen(const CallSyntax &Call, State S, Outcomes &Out);
/// The result of unseen code, which reads and changes what it is given.
Value exposeArguments(const CallSyntax &Call, State &S);
/// Tells the trackers that unseen code of the user's gets hold of \p V.
inline void escape(const Value &V, State &S) {
  S.Run->notify(&Tracker::onEscape, V, /*ToUserCode=*/true, S);
}
/// Whether a place is in a variable that another function may use.
bool isInVisibleGlobal(const Place *Part, const State &S);
/// Whether the caller of the root function, or later code, can get at a place.
bool outlivesRoot(const Place *Object, const State &S);
/// Whether the elements are enumerators or `void *`, as which C interfaces take
/// keys and values.
bool holdsKeysOrValues(QualType Container);
/// A std::span of those. Other spans are not followed.
bool isFollowedSpan(QualType Type);

// Destructors.cpp

/// Has an object destroyed when the running function ends.
void destroyAtExit(const Place *Object, State &S);
void destroyLocals(State &S);
void destroy(const Place *Object, QualType Type, State &S, unsigned Depth = 0);
void destroyPointee(const Value &Pointer, QualType Type, State &S,
                    unsigned Depth = 0);

} // namespace cudalint::symbolic
