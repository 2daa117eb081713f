# Gives TARGET the header "Embedded.inc", in which each file Name.ext of the other
# arguments is the string NameText.
function(cudalint_embed_text target)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME_WE)
    file(READ ${file} text)
    string(APPEND texts "constexpr char ${name}Text[] = R\"embedded(${text})embedded\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  file(CONFIGURE OUTPUT Embedded.inc CONTENT "@texts@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# The same, with the files' names and texts in the list EmbeddedFiles.
function(cudalint_embed_files target)
  foreach(file IN LISTS ARGN)
    get_filename_component(name ${file} NAME)
    file(READ ${file} text)
    string(APPEND texts "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  file(CONFIGURE OUTPUT Embedded.inc @ONLY
       CONTENT "constexpr std::pair<const char *, const char *> EmbeddedFiles[] = {@texts@};")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
