# Makes a static library whose headers are found under `headers`, and only by targets that use it, so that a
# wrong dependency does not compile.
function(reins_library target headers sources)
    cmake_parse_arguments(PARSE_ARGV 3 arg "FOR_SIZE" "" "USES;LINKS;PRIVATE_LINKS")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND reins_)
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")
    target_include_directories(${target} PUBLIC "${headers}")
    target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS} PRIVATE ${arg_PRIVATE_LINKS})
    if(arg_FOR_SIZE)
        reins_tune(${target} -Oz)
    else()
        reins_tune(${target})
    endif()
endfunction()

# reins_module(<folder> [FOR_SIZE] [USES <module>...] [LINKS <library>...] [PRIVATE_LINKS <library>...])
#
# Makes the library reins_<name> from the sources below a folder. Its headers are "<name>/Header.h".
# FOR_SIZE is for code that mostly calls Qt or waits: inlining gains nothing there, and is slow to compile.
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
    reins_library(reins_${name} "${headers}" "${sources}" FOR_SIZE ${ARGN})
endfunction()

# reins_tune(<target> [<optimisation>])
#
# Gives a target an optimisation flag other than a release's usual one, and the precompiled header that fits it.
function(reins_tune target)
    set(flag)
    if(CMAKE_BUILD_TYPE STREQUAL "Release")
        set(flag ${ARGN} ${REINS_FOLDER_OPTIMISATION})
    endif()
    target_compile_options(${target} PRIVATE ${flag})
    if(NOT REINS_PRECOMPILE)
        return()
    endif()

    set(kind core)
    set(headers <QCoroTask> <QCoreApplication> <QDateTime> <QDir> <QFuture> <QFutureWatcher> <QJsonArray>
        <QJsonDocument> <QJsonObject> <QRegularExpression> <QTimer> <QUrl> <QtConcurrentRun>
        <expected> <filesystem> <functional> <ranges> <stop_token>)
    set(libraries Qt6::Concurrent QCoro6::Coro)
    if(target MATCHES "_g?ui_")
        set(kind widgets)
        list(APPEND headers <QAction> <QApplication> <QBoxLayout> <QFormLayout> <QLabel> <QLineEdit> <QListView>
             <QPlainTextEdit> <QPushButton> <QTreeView>)
        list(APPEND libraries Qt6::Widgets)
    endif()
    set(owner reins_headers_${kind}${flag})
    if(NOT TARGET ${owner})
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "\n")
        add_library(${owner} STATIC "${PROJECT_BINARY_DIR}/empty.cpp")
        set_target_properties(${owner} PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
        target_link_libraries(${owner} PRIVATE ${libraries})
        target_compile_options(${owner} PRIVATE ${flag})
        target_precompile_headers(${owner} PRIVATE ${headers})
    endif()
    target_precompile_headers(${target} REUSE_FROM ${owner})
    # The header is compiled as for a library, and Clang refuses it to a program that has -fPIE alone.
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        target_compile_options(${target} PRIVATE -fPIC)
    endif()
endfunction()
