add_library(cudalint-checks STATIC Catalogue.cpp Pass.cpp)
target_link_libraries(cudalint-checks PUBLIC cudalint-toolkit clang-headers)
target_precompile_headers(cudalint-checks PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Lex/Lexer.h>
  <clang/AST/DynamicRecursiveASTVisitor.h>)

# The checks on device code.
target_sources(cudalint-checks PRIVATE
  analysis/DeviceCode.cpp
  analysis/ExecutionSpace.cpp
  analysis/Uses.cpp
  device/HostOnly.cpp)
cudalint_embed_text(cudalint-checks device/HostOnly.md)
