find_library(QScintilla_LIBRARY qscintilla2_qt6 REQUIRED)

reins_module(. USES config engine LINKS Qt6::Widgets Qt6::Svg ${QScintilla_LIBRARY})
