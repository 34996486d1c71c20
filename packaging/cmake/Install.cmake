# The project has no address of its own. The top-level domain "invalid" is reserved for saying so.
set(REINS_MAINTAINER "The Reins project <no-mail@reins.invalid>" CACHE STRING "The package's maintainer")
set(REINS_HOMEPAGE "https://reins.invalid/" CACHE STRING "The home page in the package and its AppStream data")
set(REINS_APPSTREAM_ID "invalid.reins.Reins" CACHE STRING "The AppStream id, a domain name in reverse")

# SOURCE_DATE_EPOCH sets these, for a build that can be repeated.
string(TIMESTAMP release_date "%Y-%m-%d" UTC)
string(TIMESTAMP release_time "%a, %d %b %Y %H:%M:%S +0000" UTC)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(from_help "${PROJECT_SOURCE_DIR}/packaging/from-help")
set(manuals "${PROJECT_BINARY_DIR}/manuals")
file(GLOB from_help_sources CONFIGURE_DEPENDS "${from_help}/*.py")
add_custom_command(
    OUTPUT "${manuals}/man/man1/reins-cli.1"
    COMMAND Python3::Interpreter -B "${from_help}" "${manuals}" ${PROJECT_VERSION} ${release_date}
            $<TARGET_FILE:reins> $<TARGET_FILE:reins-cli>
    DEPENDS reins reins-cli ${from_help_sources}
    COMMENT "Making manual pages and shell completions from --help"
    VERBATIM)
add_custom_target(reins_installed ALL DEPENDS "${manuals}/man/man1/reins-cli.1")

configure_file(packaging/reins.metainfo.xml.in reins.metainfo.xml @ONLY)

install(TARGETS reins reins-cli)
install(TARGETS reins-disarm reins-reader reins-sandbox DESTINATION libexec/reins)
install(DIRECTORY "${manuals}/man/" TYPE MAN)
install(DIRECTORY "${manuals}/bash-completion" "${manuals}/fish" "${manuals}/zsh" TYPE DATA)
install(FILES packaging/reins.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES packaging/reins.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES "${PROJECT_BINARY_DIR}/reins.metainfo.xml" DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo"
        RENAME "${REINS_APPSTREAM_ID}.metainfo.xml")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/reins")
install(FILES resources/tokenizers/README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/reins" RENAME tokenizers.md)
