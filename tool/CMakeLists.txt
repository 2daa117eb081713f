foreach(folder source project passes report linter server cli plugin api-scan)
  add_subdirectory(${folder})
endforeach()
