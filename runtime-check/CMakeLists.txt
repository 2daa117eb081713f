# Part of the main build, and also a project of its own for machines that have a
# GPU and no LLVM: cmake -S runtime-check -B build
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(cudalint-runtime-check LANGUAGES CXX)
  include(../cmake/BuildSettings.cmake)
  find_package(nlohmann_json 3.10 REQUIRED)
  add_subdirectory(../toolkit toolkit)
endif()
find_package(Threads REQUIRED)

add_library(cudalint-runtime-check STATIC
  cli/Doctor.cpp
  cli/OptionTable.cpp
  cli/Options.cpp
  cli/Prepare.cpp
  cli/Verify.cpp
  compile/Compile.cpp
  compile/Earlier.cpp
  compile/Flags.cpp
  compile/Program.cpp
  cuda/Driver.cpp
  cuda/Nvrtc.cpp
  doctor/AskCompilers.cpp
  doctor/AskDriver.cpp
  doctor/Diagnosis.cpp
  doctor/DiagnosisJson.cpp
  doctor/DiagnosisText.cpp
  doctor/Image.cpp
  doctor/Loading.cpp
  doctor/Machine.cpp
  doctor/Mismatches.cpp
  doctor/Search.cpp
  judge/Compare.cpp
  judge/Evidence.cpp
  judge/Judge.cpp
  judge/JudgeProgram.cpp
  kernel/Element.cpp
  kernel/Entry.cpp
  kernel/Guess.cpp
  kernel/Launch.cpp
  kernel/PtxFlow.cpp
  kernel/PtxSyntax.cpp
  kernel/Signature.cpp
  kernel/SourceNames.cpp
  plan/Plan.cpp
  plan/PlanFile.cpp
  report/JsonFormat.cpp
  report/Report.cpp
  report/TextFormat.cpp
  run/ExecuteKernels.cpp
  run/ExecuteProgram.cpp
  run/GuardedMemory.cpp
  run/Runner.cpp
  run/Worker.cpp
  spec/Draft.cpp
  spec/Npy.cpp
  spec/Spec.cpp
  support/Base64.cpp
  support/Child.cpp
  support/Field.cpp
  support/Files.cpp
  support/Interruption.cpp
  support/Printable.cpp)
target_link_libraries(cudalint-runtime-check PUBLIC
  cudalint-toolkit nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

add_executable(cudalint-verify cli/VerifyMain.cpp)
target_link_libraries(cudalint-verify PRIVATE cudalint-runtime-check)
add_executable(cudalint-doctor cli/DoctorMain.cpp)
target_link_libraries(cudalint-doctor PRIVATE cudalint-runtime-check)

if(CUDALINT_FUZZ)
  add_subdirectory(../fuzz fuzz)
endif()
