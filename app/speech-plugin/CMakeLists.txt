find_package(Qt6 QUIET OPTIONAL_COMPONENTS TextToSpeech)
if(NOT TARGET Qt6::TextToSpeech)
    message(STATUS "Qt TextToSpeech was not found, so there will be no speech")
    return()
endif()

# Speaker looks in ../lib/reins/plugins beside the program, in the build tree and when installed.
add_library(reins-speech MODULE QtVoice.cpp)
set_target_properties(reins-speech PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/reins/plugins")
target_include_directories(reins-speech PRIVATE "${PROJECT_BINARY_DIR}/modules/speech")
target_link_libraries(reins-speech PRIVATE Qt6::TextToSpeech)
add_dependencies(reins_speech reins-speech)
install(TARGETS reins-speech DESTINATION lib/reins/plugins)
