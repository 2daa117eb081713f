# A program for each input. With -DCUDALINT_FUZZ=ON it is libFuzzer's; else it replays the files
# that it is given, which keeps the fuzzers building. See docs/testing.md.
add_library(fuzz-entry OBJECT Fuzz.cpp)
target_link_libraries(fuzz-entry PUBLIC cudalint-runtime-check)
if(CUDALINT_FUZZ)
  target_link_options(fuzz-entry INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz-entry PRIVATE ../test/support/ReplayMain.cpp)
endif()

add_custom_target(fuzzers)
function(cudalint_fuzzer input)
  string(TOLOWER fuzz-${input} program)
  add_executable(${program} ${input}Fuzzer.cpp)
  target_link_libraries(${program} PRIVATE fuzz-entry ${ARGN})
  add_dependencies(fuzzers ${program})
endfunction()

foreach(input Image Npy Plan Ptx Spec)
  cudalint_fuzzer(${input})
endforeach()
# A build of runtime-check/ alone has no LLVM.
if(TARGET cudalint-project)
  cudalint_fuzzer(Command cudalint-project clang-static)
  cudalint_fuzzer(Asm cudalint-checks clang-static)
endif()
