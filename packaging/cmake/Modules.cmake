# reins_module(<folder> [USES <module>...] [LINKS <library>...])
#
# Makes the library reins_<name> from the sources below a folder. Its headers are included as
# "<name>/Header.h", and only by targets that use it, so a wrong dependency does not compile.
function(reins_module folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
    get_filename_component(folder "${folder}" ABSOLUTE)
    get_filename_component(name "${folder}" NAME)
    set(headers "${PROJECT_BINARY_DIR}/modules/${name}")
    file(MAKE_DIRECTORY "${headers}")
    file(CREATE_LINK "${folder}" "${headers}/${name}" SYMBOLIC)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND reins_)
    add_library(reins_${name} STATIC ${sources})
    set_target_properties(reins_${name} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")
    target_include_directories(reins_${name} PUBLIC "${headers}")
    target_link_libraries(reins_${name} PUBLIC ${arg_USES} ${arg_LINKS})
    reins_precompile(reins_${name})
endfunction()

# Every target shares the header that reins_core precompiles.
function(reins_precompile target)
    if(NOT REINS_PRECOMPILE)
        return()
    elseif(target STREQUAL "reins_core")
        target_precompile_headers(${target} PRIVATE
            <QCoroTask> <QCoreApplication> <QDateTime> <QDir> <QFuture> <QFutureWatcher> <QJsonArray>
            <QJsonDocument> <QJsonObject> <QRegularExpression> <QTimer> <QUrl> <QtConcurrentRun>
            <expected> <functional> <ranges> <stop_token>)
    elseif(target STREQUAL "reins_ui")
        target_precompile_headers(${target} PRIVATE
            <QCoroTask> <QAction> <QApplication> <QBoxLayout> <QDir> <QFormLayout> <QFuture> <QFutureWatcher>
            <QJsonArray> <QJsonObject> <QLabel> <QLineEdit> <QListView> <QPlainTextEdit> <QPushButton> <QTimer>
            <QTreeView> <expected> <functional> <ranges> <stop_token>)
    elseif(target MATCHES "gui")
        target_precompile_headers(${target} REUSE_FROM reins_ui)
    else()
        target_precompile_headers(${target} REUSE_FROM reins_core)
    endif()
endfunction()
