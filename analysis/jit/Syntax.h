// Questions about names and types that must also be answered where the tree has
// holes.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace cudalint::jit {

/// A call as it is written, whether or not the parser could resolve it.
struct CallSyntax {
  const clang::Expr *Whole = nullptr;
  /// What is called. For a functor, the object.
  const clang::Expr *Callee = nullptr;
  /// The object of a member function.
  const clang::Expr *Object = nullptr;
  const clang::FunctionDecl *Function = nullptr;
  llvm::SmallVector<const clang::Expr *, 8> Arguments;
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

/// The variable, member or function that an expression names.
const clang::ValueDecl *namedDecl(const clang::Expr *E);

/// The last name in `name`, `a.name` or `a::name`, even if it is undeclared.
llvm::StringRef spelledName(const clang::Expr *E, const clang::ASTContext &AST);

/// Visits a statement and everything in it.
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

bool contains(const clang::Stmt *Root, const clang::Stmt *Node);

/// The bit pattern of a constant integer or null pointer.
std::optional<int64_t> constantOf(const clang::Expr *E,
                                  const clang::ASTContext &AST);

/// The first bytes of an array that is initialised with numbers.
std::string leadingBytes(const clang::VarDecl *Array);

/// The name of a class of the standard library, or empty.
llvm::StringRef standardClassName(clang::QualType Type);

bool isString(clang::QualType Type);

/// Iterators and smart pointers, which the model treats as plain pointers.
bool isPointerLike(clang::QualType Type);

/// A type whose objects have parts: an array, or a class unlike a pointer.
bool isAggregate(clang::QualType Type);

/// The length of a built-in array or a std::array.
std::optional<int64_t> fixedLength(clang::QualType Type);

} // namespace cudalint::jit
