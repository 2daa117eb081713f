# Finds Z3, and offers its C API as the target z3-library.
find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES z3)
find_library(Z3_LIBRARY z3)
if(NOT EXISTS "${Z3_INCLUDE_DIR}/z3.h" OR NOT EXISTS "${Z3_LIBRARY}")
  message(FATAL_ERROR "Z3 is missing. Install libz3-dev, or run scripts/setup.")
endif()

add_library(z3-library INTERFACE)
target_include_directories(z3-library SYSTEM INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(z3-library INTERFACE ${Z3_LIBRARY})
if(CUDALINT_CONDA)
  # A program has its own libstdc++, and Z3 uses the system's and exports parts of it. Linking ours
  # whole and hidden keeps the two from mixing.
  set(apart LINKER:--whole-archive,-l:libstdc++.a,--no-whole-archive,--exclude-libs=libstdc++.a)
  target_link_options(z3-library INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${apart}>)
endif()
