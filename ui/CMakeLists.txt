find_package(Qt6 REQUIRED COMPONENTS DBus)
find_library(QScintilla_LIBRARY qscintilla2_qt6 REQUIRED)
find_library(Md4c_LIBRARY md4c REQUIRED)

# Each layer uses only those before it, and within a layer each folder only those before it.
reins_ui_layer(ui_kit "common;editor;desktop;settings" USES workspace
               LINKS Qt6::DBus Qt6::Widgets Qt6::Svg ${QScintilla_LIBRARY})
reins_ui_layer(ui_forms "wizard;templates;models;mcp;library;doctor;find;compare"
               USES ui_kit archive doctor session trial)
reins_ui_layer(ui_panels "workspace;timeline;changes;approvals;breakpoints;inspector;memory;graph;processes"
               USES ui_forms LINKS ${Md4c_LIBRARY})
reins_ui_layer(ui_window "commands;rewind;trial;runs;run;window" USES ui_panels speech)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    message(STATUS "Highlighting with KSyntaxHighlighting")
    target_link_libraries(reins_ui_kit PUBLIC KF6::SyntaxHighlighting)
    target_compile_definitions(reins_ui_kit PUBLIC REINS_SYNTAX_HIGHLIGHTING)
else()
    message(STATUS "Highlighting with QScintilla's lexers")
endif()

add_executable(reins "${PROJECT_SOURCE_DIR}/app/main.cpp")
target_link_libraries(reins PRIVATE reins_ui_window)
