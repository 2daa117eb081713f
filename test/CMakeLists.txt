if(CUDALINT_TEST_TOOLS)
  set(LLVM_TOOLS_BINARY_DIR ${CUDALINT_TEST_TOOLS})
endif()
find_package(GTest)
find_program(LIT NAMES lit lit.py HINTS ${LLVM_TOOLS_BINARY_DIR})
if(NOT GTest_FOUND OR NOT LIT)
  message(WARNING "No tests: they need libgtest-dev and llvm-22-tools. scripts/setup installs both.")
  return()
endif()

# The tests' own code runs for seconds, and would take minutes to optimise.
add_compile_options(-O0)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests EXCLUDE_FROM_ALL ${unit_tests})
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(unit-tests PRIVATE CUDALINT_RELEASES="${PROJECT_BINARY_DIR}/releases")
target_link_libraries(unit-tests PRIVATE
  cudalint-linter cudalint-runtime-check clang-static GTest::gtest_main)
target_precompile_headers(unit-tests PRIVATE <gtest/gtest.h>)

if(NOT CUDALINT_FUZZ)
  add_subdirectory(../fuzz fuzz EXCLUDE_FROM_ALL)
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(check
  COMMAND ${LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check cudalint cudalint-doctor cudalint-scan-api cudalint-tidy cudalint-verify
  unit-tests fuzzers)
