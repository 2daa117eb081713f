// Questions about names and types that must also be answered where the tree has
// holes.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace cudalint {

using Exprs = llvm::ArrayRef<const clang::Expr *>;

/// A call as it is written, whether or not the parser could resolve it.
struct CallSyntax {
  const clang::Expr *Whole = nullptr;
  /// What is called. For a functor, the object.
  const clang::Expr *Callee = nullptr;
  /// The object of a member function.
  const clang::Expr *Object = nullptr;
  const clang::FunctionDecl *Function = nullptr;
  llvm::SmallVector<const clang::Expr *, 8> Arguments;

  /// The object, if any, and the arguments.
  llvm::SmallVector<const clang::Expr *, 8> operands() const;
};

std::optional<CallSyntax> callSyntax(const clang::Stmt *Node);

/// Any expression as a call of something unknown.
CallSyntax operandsOf(const clang::Expr *E);

/// Empty for operators, constructors and unnamed declarations.
llvm::StringRef nameOf(const clang::NamedDecl *Decl);

inline bool isOneOf(llvm::StringRef Name,
                    std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// The name of the function that an expression calls, or empty.
llvm::StringRef calledName(const clang::Expr *E);

/// Looks through casts, `*`, `&` and the parser's recovery.
const clang::Expr *withoutWrapping(const clang::Expr *E);

/// The variable, member or function that a node is the name of, or null.
const clang::ValueDecl *referencedDecl(const clang::Stmt *Node);

/// Likewise, through what withoutWrapping() takes off.
inline const clang::ValueDecl *namedDecl(const clang::Expr *E) {
  return referencedDecl(withoutWrapping(E));
}

/// What a node assigns to, takes the address of or calls a changing member of.
const clang::Expr *modifiedBy(const clang::Stmt *Node);

/// The variables that a node declares, if it is a declaration.
llvm::SmallVector<const clang::VarDecl *, 2>
variablesIn(const clang::Stmt *Node);

/// The string literal that an argument is written as, or null.
const clang::StringLiteral *literalIn(const clang::Expr *E);

/// The last name in `name`, `a.name` or `a::name`, even if it is undeclared.
llvm::StringRef spelledName(const clang::Expr *E, const clang::ASTContext &AST);

/// Visits a statement and everything in it.
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

/// Likewise for a function's body and its member initialisers.
void forEachNode(const clang::FunctionDecl *Function,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

/// Whether a statement, or anything in it, matches. Parents come first.
bool anyNode(const clang::Stmt *Root,
             llvm::function_ref<bool(const clang::Stmt *)> Matches);

inline bool contains(const clang::Stmt *Root, const clang::Stmt *Node) {
  return anyNode(Root, [&](const clang::Stmt *Inner) { return Inner == Node; });
}

/// The bit pattern of a constant integer or null pointer.
std::optional<int64_t> constantOf(const clang::Expr *E,
                                  const clang::ASTContext &AST);

/// An operation on integers, which wraps. Empty for an operator of another
/// kind, a divisor that is not positive, and a shift by the width or more.
std::optional<int64_t> fold(clang::BinaryOperatorKind Opcode, int64_t L,
                            int64_t R);

/// The declarations of this name at file scope.
inline auto globalsNamed(llvm::StringRef Name, clang::ASTContext &AST) {
  return AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name));
}

/// The type of the object in `E.member` or `E->member`.
clang::QualType objectType(const clang::Expr *E);

/// The first bytes of an array that is initialised with numbers.
std::string leadingBytes(const clang::VarDecl *Array);

/// The name of the outermost namespace around a declaration, or empty.
llvm::StringRef outermostNamespace(const clang::Decl *Member);

/// The definition of a class, or of an array's innermost elements. Else null.
const clang::CXXRecordDecl *classOf(clang::QualType Type);

/// The name of a class of the standard library, or empty.
llvm::StringRef standardClassName(clang::QualType Type);

/// The template arguments of a class that are types.
llvm::SmallVector<clang::QualType> typeArgumentsOf(clang::QualType Type);

/// The first template argument of a class or a function, if it is a type.
clang::QualType firstTypeArgument(const clang::Decl *Instance);

bool isString(clang::QualType Type);
bool isMap(clang::QualType Type);
bool isContainer(clang::QualType Type);

/// std::format, and its kin in popular libraries.
bool isFormatter(const clang::FunctionDecl *Function);

/// Iterators and smart pointers, which act as plain pointers.
bool isPointerLike(clang::QualType Type);

/// A type whose objects have parts: an array, or a class unlike a pointer.
bool isAggregate(clang::QualType Type);

/// The length of a built-in array or a std::array.
std::optional<int64_t> fixedLength(clang::QualType Type);

} // namespace cudalint
