# Makes a static library whose headers are found under `headers`, and only by targets that use it, so that a
# wrong dependency does not compile.
function(reins_library target headers sources)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "USES;LINKS;PRIVATE_LINKS")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND reins_)
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")
    target_include_directories(${target} PUBLIC "${headers}")
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS} PRIVATE ${arg_PRIVATE_LINKS})
    reins_precompile(${target})
endfunction()

# reins_module(<folder> [USES <module>...] [LINKS <library>...] [PRIVATE_LINKS <library>...])
#
# Makes the library reins_<name> from the sources below a folder. Its headers are "<name>/Header.h".
function(reins_module folder)
    get_filename_component(folder "${folder}" ABSOLUTE)
    get_filename_component(name "${folder}" NAME)
    set(headers "${PROJECT_BINARY_DIR}/modules/${name}")
    file(MAKE_DIRECTORY "${headers}")
    file(CREATE_LINK "${folder}" "${headers}/${name}" SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    reins_library(reins_${name} "${headers}" "${sources}" ${ARGN})
endfunction()

# reins_ui_layer(<name> "<folder>;..." [USES <module>...] [LINKS <library>...])
#
# Makes the library reins_<name> from some folders of ui. Their headers are "ui/<folder>/Header.h". A library
# for each folder would compile Qt's headers many more times.
function(reins_ui_layer name folders)
    set(headers "${PROJECT_BINARY_DIR}/modules/${name}")
    file(MAKE_DIRECTORY "${headers}/ui")
    set(sources)
    foreach(folder IN LISTS folders)
        set(path "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
        file(CREATE_LINK "${path}" "${headers}/ui/${folder}" SYMBOLIC)
        file(GLOB found CONFIGURE_DEPENDS "${path}/*.cpp" "${path}/*.h")
        list(APPEND sources ${found})
    endforeach()
    reins_library(reins_${name} "${headers}" "${sources}" ${ARGN})
endfunction()

# For code that mostly calls Qt or waits. Inlining gains nothing there, and takes a third of the time to compile it.
function(reins_optimise_for_size)
    foreach(name IN LISTS ARGN)
        target_compile_options(reins_${name} PRIVATE $<$<CONFIG:Release>:-Oz>)
    endforeach()
endfunction()

# Every target shares one of two precompiled headers.
function(reins_precompile target)
    if(NOT REINS_PRECOMPILE)
        return()
    elseif(target STREQUAL "reins_util")
        target_precompile_headers(${target} PRIVATE
            <QCoroTask> <QCoreApplication> <QDateTime> <QDir> <QFuture> <QFutureWatcher> <QJsonArray>
            <QJsonDocument> <QJsonObject> <QRegularExpression> <QTimer> <QUrl> <QtConcurrentRun>
            <expected> <functional> <ranges> <stop_token>)
    elseif(target STREQUAL "reins_ui_kit")
        target_precompile_headers(${target} PRIVATE
            <QCoroTask> <QAction> <QApplication> <QBoxLayout> <QDir> <QFormLayout> <QFuture> <QFutureWatcher>
            <QJsonArray> <QJsonObject> <QLabel> <QLineEdit> <QListView> <QPlainTextEdit> <QPushButton> <QTimer>
            <QTreeView> <expected> <functional> <ranges> <stop_token>)
    elseif(target MATCHES "_g?ui_")
        target_precompile_headers(${target} REUSE_FROM reins_ui_kit)
    else()
        target_precompile_headers(${target} REUSE_FROM reins_util)
    endif()
endfunction()
