# The helper programs. lectern-pdf is the only one linked to MuPDF.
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
list(REMOVE_ITEM worker_sources ${confine_source})
add_executable(lectern-pdf ${worker_sources})
target_include_directories(lectern-pdf SYSTEM PRIVATE ${MUPDF_INCLUDE_DIR})
target_link_libraries(lectern-pdf PRIVATE ${mupdf_libraries} lectern_confine lectern_base)
target_link_options(lectern-pdf PRIVATE LINKER:--as-needed LINKER:--gc-sections)

# Whatever runs the worker needs it built.
add_dependencies(lectern_pdf lectern-pdf)

# lectern-bib, the only program linked to btparse.
add_executable(lectern-bib src/ingest/import/btparse/main.c)
target_include_directories(lectern-bib SYSTEM PRIVATE ${BTPARSE_INCLUDE_DIR})
target_link_libraries(lectern-bib PRIVATE ${BTPARSE_LIBRARY} lectern_confine lectern_base)
