add_library(reins_resources STATIC)
target_link_libraries(reins_resources PRIVATE Qt6::Core)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     prompts/* journal/* export/* scripts/* skeleton/*.py icons/* trials/* *.json *.csv)
qt_add_resources(reins_resources reins PREFIX / FILES ${files})

add_subdirectory(tokenizers)
