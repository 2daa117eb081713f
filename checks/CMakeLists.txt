add_library(cudalint-checks STATIC Catalogue.cpp Pass.cpp)
target_link_libraries(cudalint-checks PUBLIC cudalint-toolkit clang-headers)
target_precompile_headers(cudalint-checks PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Lex/Lexer.h>
  <clang/AST/DynamicRecursiveASTVisitor.h>)

# The checks on device code.
target_sources(cudalint-checks PRIVATE
  analysis/Constants.cpp
  analysis/DeviceCode.cpp
  analysis/EmittedCode.cpp
  analysis/ExecutionSpace.cpp
  analysis/GpuTests.cpp
  analysis/InlinePtx.cpp
  analysis/Kernels.cpp
  analysis/Launches.cpp
  analysis/Layouts.cpp
  analysis/Requirements.cpp
  analysis/Support.cpp
  analysis/Uses.cpp
  device/ArchAbi.cpp
  device/ArchFeature.cpp
  device/ArchMacro.cpp
  device/EmptyKernel.cpp
  device/HostOnly.cpp)
cudalint_embed_text(cudalint-checks device/ArchAbi.md device/ArchFeature.md device/ArchMacro.md
                    device/EmptyKernel.md device/HostOnly.md)

# The checks on JIT compilation.
target_sources(cudalint-checks PRIVATE
  analysis/jit/Arrays.cpp
  analysis/jit/Body.cpp
  analysis/jit/Calls.cpp
  analysis/jit/Capability.cpp
  analysis/jit/Containers.cpp
  analysis/jit/Control.cpp
  analysis/jit/Destructors.cpp
  analysis/jit/EntryPoints.cpp
  analysis/jit/Expressions.cpp
  analysis/jit/Images.cpp
  analysis/jit/JitModel.cpp
  analysis/jit/Library.cpp
  analysis/jit/Loans.cpp
  analysis/jit/Logs.cpp
  analysis/jit/Merge.cpp
  analysis/jit/Objects.cpp
  analysis/jit/Options.cpp
  analysis/jit/Spelling.cpp
  analysis/jit/State.cpp
  analysis/jit/Steps.cpp
  analysis/jit/Survey.cpp
  analysis/jit/Syntax.cpp
  analysis/jit/Terminators.cpp
  analysis/jit/Texts.cpp
  analysis/jit/Unseen.cpp
  analysis/jit/Value.cpp
  jit/ArchUnchecked.cpp
  jit/ErrorLog.cpp
  jit/OptionArrays.cpp
  jit/OptionValue.cpp
  jit/RunOnce.cpp
  jit/ToolkitMismatch.cpp
  jit/UnterminatedPtx.cpp
  jit/VersionTests.cpp)
cudalint_embed_text(cudalint-checks jit/ArchUnchecked.md jit/ErrorLog.md jit/OptionArrays.md
                    jit/OptionValue.md jit/ToolkitMismatch.md jit/UnterminatedPtx.md)

# The fixes.
target_sources(cudalint-checks PRIVATE
  fix/CallSite.cpp
  fix/FixBuilder.cpp
  fix/LogFix.cpp
  fix/NumberFix.cpp
  fix/TrapFix.cpp)
