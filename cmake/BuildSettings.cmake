# Language, warnings and output folders for every target.
option(CUDALINT_WERROR "Treat compiler warnings as errors" OFF)
option(CUDALINT_FUZZ "Build the fuzzers, and everything with sanitizers; needs Clang" OFF)

include(${CMAKE_CURRENT_LIST_DIR}/Folder.cmake)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC raises these inside LLVM's and libstdc++'s inline functions.
  add_compile_options(-Wno-nonnull -Wno-restrict -Wno-maybe-uninitialized
                      -Wno-stringop-overflow -Wno-array-bounds)
endif()
if(CUDALINT_WERROR)
  add_compile_options(-Werror)
endif()
# The cache tells builds apart by it.
add_link_options(-Wl,--build-id)
if(CUDALINT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
