add_subdirectory(project)
add_subdirectory(passes)
add_subdirectory(report)
add_subdirectory(cli)
