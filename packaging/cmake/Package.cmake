install(TARGETS reins reins-cli)
install(TARGETS reins-reader DESTINATION libexec/reins)
install(FILES packaging/reins.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES resources/icons/reins.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/reins" RENAME copyright)
install(FILES resources/tokenizers/README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/reins" RENAME tokenizers.md)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME reins)
set(CPACK_PACKAGE_CONTACT "The Reins project")
set(CPACK_PACKAGE_DESCRIPTION
    "Give an agent a goal and keep hold of it: see and edit every prompt\nbefore it is sent, and approve every command.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins and programs, which dpkg-shlibdeps cannot see. Up to Qt 6.4, libqt6svg6 holds the SVG plug-ins.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libqt6sql6-sqlite, libsecret-1-0, qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), bubblewrap, python3, python3-venv, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-speech-speechd-plugin, speech-dispatcher, speech-dispatcher-espeak-ng, xdg-utils, libgomp1")
include(CPack)
