# Makes the current folder's sources, less those named *Main.cpp, the library cudalint-NAME.
# The other arguments are the libraries that it builds on.
function(cudalint_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "Main\\.cpp$|/CMakeFiles/")
  add_library(cudalint-${name} STATIC ${sources})
  target_include_directories(cudalint-${name} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..)
  target_link_libraries(cudalint-${name} PUBLIC ${ARGN})
endfunction()
