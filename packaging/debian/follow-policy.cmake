# CPack runs this on the installed tree, before it packs it. It does what Debian's policy asks beyond `cmake --install`.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
file(REMOVE "${share}/doc/reins/LICENSE")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/copyright" "${CPACK_REINS_CHANGELOG}" DESTINATION "${share}/doc/reins")

file(GLOB pages "${share}/man/man1/*")
execute_process(COMMAND gzip -9n ${pages} "${share}/doc/reins/changelog" COMMAND_ERROR_IS_FATAL ANY)
# Whatever the packager's umask is.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
