# Finds LLVM and Clang 22, and offers their headers as the target clang-headers.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(LLVM_CONFIG)
  execute_process(COMMAND ${LLVM_CONFIG} --cmakedir OUTPUT_VARIABLE llvm_cmake_dir
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(LLVM 22.1 CONFIG QUIET HINTS ${llvm_cmake_dir})
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "LLVM 22 is missing. Install llvm-22-dev, or run scripts/setup.")
endif()
find_path(CLANG_INCLUDE_DIR clang/AST/AST.h HINTS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
if(NOT CLANG_INCLUDE_DIR OR NOT CLANG_CPP_LIBRARY)
  message(FATAL_ERROR "Clang 22's libraries are missing. "
                      "Install libclang-22-dev and libclang-cpp22-dev, or run scripts/setup.")
endif()
set(CLANG_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})

add_library(clang-headers INTERFACE)
target_compile_definitions(clang-headers INTERFACE
  CUDALINT_VERSION="${PROJECT_VERSION}" CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}")
target_include_directories(clang-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(clang-headers INTERFACE -fno-rtti)
endif()

# The program holds its own copy of Clang: it starts faster, and it runs on
# machines without LLVM.
add_library(clang-static INTERFACE)
foreach(name Tooling Frontend Driver Options Parse Serialization Sema Analysis
        AnalysisLifetimeSafety ASTMatchers APINotes Edit Support Format ToolingInclusions
        ToolingInclusionsStdlib ToolingCore Rewrite AST Lex Basic)
  list(APPEND clang_archives ${LLVM_LIBRARY_DIR}/libclang${name}.a)
endforeach()
# By path: LLVM's own targets would demand the headers of every optional library.
execute_process(
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles option plugins
          frontendopenmp frontendhlsl frontenddriver windowsdriver profiledata supportlsp
  OUTPUT_VARIABLE llvm_archives COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(llvm_archives UNIX_COMMAND "${llvm_archives}")
find_library(ZLIB_RUNTIME NAMES z libz.so.1 REQUIRED)
find_library(ZSTD_RUNTIME NAMES zstd libzstd.so.1 REQUIRED)
target_link_libraries(clang-static INTERFACE
  -Wl,--start-group ${clang_archives} -Wl,--end-group ${llvm_archives}
  ${ZLIB_RUNTIME} ${ZSTD_RUNTIME} ${CMAKE_DL_LIBS} pthread)
target_link_options(clang-static INTERFACE -Wl,--gc-sections -Wl,--as-needed)
