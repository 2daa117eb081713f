# Builds with conda-forge's Clang and LLVM, which it installs into the build folder. The programs
# then need only glibc 2.28 and libgcc, and the Z3 that comes with them needs libstdc++. Name this
# file in CMAKE_PROJECT_INCLUDE_BEFORE.
find_program(system_llvm llvm-config-22 NO_CACHE)
if(NOT system_llvm AND NOT LLVM_DIR)
  set(CUDALINT_CONDA ON CACHE BOOL "Take the compiler and LLVM from conda-forge")
endif()
if(NOT CUDALINT_CONDA)
  return()
endif()

execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../scripts/install-llvm ${CMAKE_BINARY_DIR}
                COMMAND_ERROR_IS_FATAL ANY)
set(conda ${CMAKE_BINARY_DIR}/llvm)
list(PREPEND CMAKE_PREFIX_PATH ${conda})
set(LLVM_CONFIG ${conda}/bin/llvm-config)
set(ZLIB_RUNTIME ${conda}/lib/libz.a)
set(ZSTD_RUNTIME ${conda}/lib/libzstd.a)
set(Z3_INCLUDE_DIR ${conda}/pypi/z3/include)
# By its soname, which the installed copy must have.
file(GLOB Z3_LIBRARY ${conda}/pypi/z3/lib/libz3.so.*)
set(CUDALINT_TEST_TOOLS ${conda}/tools)

set(CMAKE_C_COMPILER ${conda}/bin/clang)
set(CMAKE_CXX_COMPILER ${conda}/bin/clang++)
# The default configuration would write this folder into every program's RPATH.
set(flags "--no-default-config \"--sysroot=${conda}/x86_64-conda-linux-gnu/sysroot\"")
set(CMAKE_C_FLAGS_INIT ${flags})
set(CMAKE_CXX_FLAGS_INIT ${flags})
# The plugin must not hide its libstdc++: error codes compare equal only where clang-tidy's copy
# takes its place.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static-libstdc++ -pthread")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
