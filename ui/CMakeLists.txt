find_package(Qt6 REQUIRED COMPONENTS DBus)
find_library(QScintilla_LIBRARY qscintilla2_qt6 REQUIRED)

reins_module(. USES archive config doctor engine speech trial
             LINKS Qt6::DBus Qt6::Widgets Qt6::Svg ${QScintilla_LIBRARY})

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    message(STATUS "Highlighting with KSyntaxHighlighting")
    target_link_libraries(reins_ui PUBLIC KF6::SyntaxHighlighting)
    target_compile_definitions(reins_ui PUBLIC REINS_SYNTAX_HIGHLIGHTING)
else()
    message(STATUS "Highlighting with QScintilla's lexers")
endif()

add_executable(reins "${PROJECT_SOURCE_DIR}/app/main.cpp")
target_link_libraries(reins PRIVATE reins_ui)
