add_subdirectory(drawing)
add_subdirectory(reports)
add_subdirectory(widgets)
add_subdirectory(window)
