configure_file(packaging/debian/changelog.in changelog @ONLY)
set(CPACK_REINS_CHANGELOG "${PROJECT_BINARY_DIR}/changelog")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/packaging/debian/follow-policy.cmake")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME reins)
set(CPACK_PACKAGE_CONTACT "${REINS_MAINTAINER}")
if(NOT REINS_HOMEPAGE MATCHES "\\.invalid/$")
    set(CPACK_DEBIAN_PACKAGE_HOMEPAGE "${REINS_HOMEPAGE}")
endif()
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop workbench for autonomous LLM agents")
set(CPACK_PACKAGE_DESCRIPTION [[
Give an agent a goal, watch it think, read and edit each prompt before it is
sent, approve its commands, and open the files it makes. Reins runs code in a
sandbox and journals every step, so a run can be resumed, rewound or forked.

The package has the window, reins, and the command line, reins-cli.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins and programs, which dpkg-shlibdeps cannot see. Up to Qt 6.4, libqt6svg6 holds the SVG plug-ins.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
       "bubblewrap (>= 0.8)" ca-certificates libsecret-1-0 python3 python3-venv qt6-qpa-plugins
       "qt6-svg-plugins | libqt6svg6 (<< 6.5)")
# libgomp1 is for the llama-server that Reins downloads, and poppler-data for PDFs in Chinese, Japanese and Korean.
# The image formats are for WebP pictures.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
       libgomp1 poppler-data qt6-image-formats-plugins qt6-speech-speechd-plugin qt6-wayland speech-dispatcher
       speech-dispatcher-espeak-ng xdg-utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium, gnome-keyring")
include(CPack)
