# The installed tree finds all its parts by relative paths.
install(TARGETS cudalint cudalint-doctor cudalint-verify RUNTIME DESTINATION bin)
install(TARGETS cudalint-tidy LIBRARY DESTINATION lib)
install(DIRECTORY ${CLANG_RESOURCE_DIR}/include/ DESTINATION lib/cudalint/clang/include
        PATTERN "*_wrappers" EXCLUDE PATTERN "arm_mve.h" EXCLUDE PATTERN "opencl*" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md
        DESTINATION share/doc/cudalint)

# A build with conda-forge's toolchain is for systems that may have no Z3.
if(CUDALINT_CONDA)
  install(FILES ${Z3_LIBRARY} DESTINATION lib/cudalint)
  install(FILES LICENSE.z3 DESTINATION share/doc/cudalint)
  set_target_properties(cudalint cudalint-tidy PROPERTIES INSTALL_RPATH $ORIGIN/../lib/cudalint)
endif()

# Installs what `cudalint ARGN` prints as share/NAME.
function(install_printed name)
  set(file ${PROJECT_BINARY_DIR}/share/${name})
  get_filename_component(folder ${name} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${file} COMMAND cudalint ${ARGN} > ${file} DEPENDS cudalint)
  install(FILES ${file} DESTINATION share/${folder})
  set(printed ${printed} ${file} PARENT_SCOPE)
endfunction()
install_printed(man/man1/cudalint.1 man)
install_printed(bash-completion/completions/cudalint completion bash)
install_printed(zsh/vendor-completions/_cudalint completion zsh)
install_printed(fish/vendor_completions.d/cudalint.fish completion fish)
add_custom_target(manual ALL DEPENDS ${printed})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cudalint project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Linter that checks CUDA code on every GPU architecture")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libzstd1, python3, zlib1g")
if(NOT CUDALINT_CONDA)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libz3-4")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-22, git")
set(CPACK_STRIP_FILES ON)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
