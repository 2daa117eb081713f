cudalint_library(analysis cudalint-toolkit clang-headers)
target_precompile_headers(cudalint-analysis PRIVATE <filesystem> <nlohmann/json.hpp>
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Lex/Preprocessor.h>
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/Analysis/CFG.h>)
foreach(folder device kernel host toolkit symbolic jit)
  add_subdirectory(${folder})
endforeach()
