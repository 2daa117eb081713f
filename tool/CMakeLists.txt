foreach(folder source project passes report linter cli plugin api-scan)
  add_subdirectory(${folder})
endforeach()
