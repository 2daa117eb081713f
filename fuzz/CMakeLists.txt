# libFuzzer programs, built only with -DCUDALINT_FUZZ=ON. See docs/verifier.md.
foreach(input Image Npy Plan Ptx Spec)
  string(TOLOWER fuzz-${input} program)
  add_executable(${program} Fuzz.cpp ${input}Fuzzer.cpp)
  target_link_libraries(${program} PRIVATE cudalint-runtime-check)
  target_link_options(${program} PRIVATE -fsanitize=fuzzer)
endforeach()
