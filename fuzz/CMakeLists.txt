# libFuzzer programs, built only with -DCUDALINT_FUZZ=ON. See docs/architecture.md.
function(cudalint_fuzzer input)
  string(TOLOWER fuzz-${input} program)
  add_executable(${program} Fuzz.cpp ${input}Fuzzer.cpp)
  target_link_libraries(${program} PRIVATE ${ARGN})
  target_link_options(${program} PRIVATE -fsanitize=fuzzer)
endfunction()

foreach(input Image Npy Plan Ptx Spec)
  cudalint_fuzzer(${input} cudalint-runtime-check)
endforeach()
# A build of runtime-check/ alone has no LLVM.
if(TARGET cudalint-project)
  cudalint_fuzzer(Command cudalint-project clang-static)
  cudalint_fuzzer(Asm cudalint-checks clang-static)
endif()
