# What `cmake --install` installs, and the .deb that `cpack` makes of it.
include(GNUInstallDirs)

# lectern finds its worker at ../libexec/lectern, whatever the system calls such a folder.
install(TARGETS lectern DESTINATION bin)
install(TARGETS lectern-pdf lectern-bib DESTINATION libexec/lectern)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# The man page and the completions come from the program's own tables of commands and flags.
add_executable(lectern-manual src/cli/manual/main.c)
target_link_libraries(lectern-manual PRIVATE lectern_cli)

function(lectern_manual format name destination)
  set(template ${PROJECT_SOURCE_DIR}/packaging/lectern.${format})
  set(output ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${output} COMMAND lectern-manual ${format} ${template} ${output}
                     DEPENDS lectern-manual ${template} VERBATIM)
  add_custom_target(manual-${format} DEPENDS ${output})
  add_dependencies(lectern manual-${format}) # so that building lectern is enough to install it
  install(FILES ${output} DESTINATION ${destination})
endfunction()

lectern_manual(man lectern.1 ${CMAKE_INSTALL_MANDIR}/man1)
lectern_manual(bash lectern.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads site-functions only under /usr/local, and vendor-completions only under /usr.
lectern_manual(zsh _lectern ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${PROJECT_BINARY_DIR}/generated/_lectern
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

# MuPDF may be linked statically, so its notices and the text of its licence travel with the worker.
file(STRINGS ${MUPDF_INCLUDE_DIR}/mupdf/fitz/version.h mupdf_version REGEX "define FZ_VERSION \"")
string(REGEX MATCH "[0-9.]+" mupdf_version "${mupdf_version}")
find_file(MUPDF_NOTICES doc/libmupdf-dev/copyright PATH_SUFFIXES share)
if(MUPDF_NOTICES)
  file(READ ${MUPDF_NOTICES} mupdf_notices)
  string(PREPEND mupdf_notices "MuPDF's own notices follow.\n\n")
endif()
configure_file(packaging/copyright.in generated/copyright @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/generated/copyright TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lectern maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "lectern returns a paper as an index of sections, reads any section alone,
and keeps what it has read searchable in one SQLite file. It is both an MCP
server and a command line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "tesseract-ocr, pandoc") # for scans and manuscripts
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, libjs-katex") # for HTTPS, and for formulas
include(CPack)
