# The vocabularies are packed into hash tables and linked as read-only data, which the system reads from disk
# only where it is used. The assembler takes them in at once, where the compiler would need many seconds.
set(CMAKE_AUTOMOC OFF)
set(CMAKE_UNITY_BUILD OFF)

add_executable(reins_pack_ranks pack.cpp)
target_include_directories(reins_pack_ranks PRIVATE "${PROJECT_SOURCE_DIR}/app/llm")
target_link_libraries(reins_pack_ranks PRIVATE Qt6::Core)
set_target_properties(reins_pack_ranks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_library(reins_ranks STATIC)
foreach(encoding IN ITEMS cl100k_base o200k_base)
    set(ranks "${CMAKE_CURRENT_SOURCE_DIR}/${encoding}.tiktoken")
    set(table "${CMAKE_CURRENT_BINARY_DIR}/${encoding}.table")
    add_custom_command(OUTPUT "${table}" COMMAND reins_pack_ranks "${ranks}" "${table}"
                       DEPENDS reins_pack_ranks "${ranks}" VERBATIM)
    configure_file(table.cpp.in "${table}.cpp" @ONLY)
    set_source_files_properties("${table}.cpp" PROPERTIES OBJECT_DEPENDS "${table}")
    target_sources(reins_ranks PRIVATE "${table}.cpp")
endforeach()
