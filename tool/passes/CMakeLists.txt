add_library(cudalint-passes STATIC
  ArchTracker.cpp
  Availability.cpp
  Condition.cpp
  ConditionThresholds.cpp
  ConditionValue.cpp
  Coverage.cpp
  DeclarationScanner.cpp
  Dialect.cpp
  DialectHooks.cpp
  Frontend.cpp
  LintUnit.cpp
  LostCode.cpp
  Narrowing.cpp
  ParseErrors.cpp
  Parser.cpp
  PassLoop.cpp
  PrintedValues.cpp
  PtxFile.cpp
  Targets.cpp
  UnitResult.cpp
  cache/Cache.cpp
  cache/Inputs.cpp
  cache/Store.cpp
  preamble/IncludeRecorder.cpp
  preamble/Plan.cpp
  preamble/Preamble.cpp
  preamble/PreambleParser.cpp)
target_link_libraries(cudalint-passes PUBLIC cudalint-checks cudalint-project)
target_precompile_headers(cudalint-passes PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/Lex/Preprocessor.h>)
cudalint_embed_text(cudalint-passes NvccPrelude.cuh)
set_source_files_properties(Dialect.cpp PROPERTIES
  COMPILE_DEFINITIONS CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}"
  SKIP_PRECOMPILE_HEADERS ON)
