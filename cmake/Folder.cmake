# Makes the library cudalint-NAME of the current folder's sources, less those named *Main.cpp and
# those of sub-folders that are targets themselves. The other arguments are what it builds on.
function(cudalint_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "Main\\.cpp$|CMakeFiles/")
  file(GLOB targets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(lists IN LISTS targets)
    cmake_path(GET lists PARENT_PATH folder)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  add_library(cudalint-${name} STATIC ${sources})
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  target_include_directories(cudalint-${name} PUBLIC ${root})
  target_link_libraries(cudalint-${name} PUBLIC ${ARGN})
endfunction()

# The same above analysis/, whose precompiled headers of Clang it shares.
function(cudalint_clang_library name)
  cudalint_library(${ARGV})
  target_precompile_headers(cudalint-${name} REUSE_FROM cudalint-analysis)
endfunction()
