foreach(folder source project passes report linter cli plugin)
  add_subdirectory(${folder})
endforeach()
