# The helper programs. Of those that are installed, only lectern-pdf is linked to MuPDF.
find_path(MUPDF_INCLUDE_DIR mupdf/fitz.h REQUIRED)
find_library(MUPDF_LIBRARY mupdf REQUIRED)

# A static MuPDF needs its own dependencies, which differ by system and which mupdf.pc lists wrongly.
# Whichever exist are offered, and the linker keeps those it needs.
set(mupdf_libraries ${MUPDF_LIBRARY})
if(MUPDF_LIBRARY MATCHES "\\.a$")
  foreach(name mupdf-third freetype harfbuzz mujs gumbo openjp2 jbig2dec jpeg lcms2 brotlidec
               brotlienc z)
    find_library(MUPDF_NEEDS_${name} ${name})
    if(MUPDF_NEEDS_${name})
      list(APPEND mupdf_libraries ${MUPDF_NEEDS_${name}})
    endif()
  endforeach()
endif()

# The confinement is a library of its own, so that a test can apply it too.
set(confine_source ${PROJECT_SOURCE_DIR}/src/pdf/worker/confine.c)
add_library(lectern_confine STATIC ${confine_source})
target_link_libraries(lectern_confine PUBLIC lectern_base)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
  target_link_libraries(lectern_confine PUBLIC PkgConfig::seccomp)
endif()

file(GLOB_RECURSE worker_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/pdf/worker/*.c)
set(fonts ${PROJECT_SOURCE_DIR}/src/pdf/worker/fonts)
list(REMOVE_ITEM worker_sources ${confine_source} ${fonts}/specimens/main.c)
set(specimens ${PROJECT_BINARY_DIR}/generated/specimens.c)
add_executable(lectern-specimens ${fonts}/specimens/main.c ${fonts}/shapes.c)
add_custom_command(OUTPUT ${specimens} COMMAND ${CMAKE_COMMAND} -E make_directory generated
                   COMMAND lectern-specimens ${specimens} DEPENDS lectern-specimens VERBATIM)
add_executable(lectern-pdf ${worker_sources} ${specimens})
foreach(program lectern-specimens lectern-pdf)
  target_include_directories(${program} SYSTEM PRIVATE ${MUPDF_INCLUDE_DIR})
  target_link_libraries(${program} PRIVATE ${mupdf_libraries} lectern_confine lectern_base)
endforeach()
if(APPLE)
  target_link_options(lectern-pdf PRIVATE LINKER:-dead_strip_dylibs LINKER:-dead_strip)
else()
  target_link_options(lectern-pdf PRIVATE LINKER:--as-needed LINKER:--gc-sections)
endif()

# Whatever runs the worker needs it built.
add_dependencies(lectern_pdf lectern-pdf)

# lectern-bib, the only program linked to btparse.
add_executable(lectern-bib src/ingest/import/btparse/main.c)
target_include_directories(lectern-bib SYSTEM PRIVATE ${BTPARSE_INCLUDE_DIR})
target_link_libraries(lectern-bib PRIVATE ${BTPARSE_LIBRARY} lectern_confine lectern_base)
