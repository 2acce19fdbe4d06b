cmake_minimum_required(VERSION 3.20)
project(lectern VERSION 0.1.0 DESCRIPTION "A scholarly document reader for language models"
        LANGUAGES C)

option(LECTERN_WERROR "Treat compiler warnings as errors" OFF)
option(LECTERN_TESTS "Build the unit tests" ON)
option(LECTERN_FUZZ "Link the targets of tests/fuzz to libFuzzer, which needs clang" OFF)
set(LECTERN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE LECTERN_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
                    -Wno-missing-field-initializers -Wno-overlength-strings
                    -Wno-enum-float-conversion -fstack-protector-strong)
if(LECTERN_WERROR)
  add_compile_options(-Werror)
endif()
if(LECTERN_SANITIZE)
  add_compile_definitions(LECTERN_SANITIZED)
  add_compile_options(-fsanitize=${LECTERN_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LECTERN_SANITIZE})
endif()
if(LECTERN_FUZZ)
  # Tracing comparisons halves the speed, and the dictionaries have the words that it would find.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Folders.cmake)

# One library a folder, lowest floor first. A folder may include only folders on lower floors.
lectern_folder(0 base PkgConfig::utf8proc PkgConfig::pcre2 PkgConfig::jansson PkgConfig::crypto
               PkgConfig::zlib Threads::Threads m)

lectern_folder(1 text Stemmer::stemmer PkgConfig::xml PkgConfig::curl PkgConfig::gumbo
               PkgConfig::uchardet)

lectern_folder(2 doc)

lectern_folder(2 net)

lectern_folder(2 pdf)
include(cmake/Worker.cmake)

lectern_folder(3 layout)

lectern_folder(3 html PkgConfig::gumbo)

lectern_folder(3 refs)

lectern_folder(4 readers PkgConfig::cmark PkgConfig::yajl PkgConfig::zip)

lectern_folder(4 writers)

lectern_folder(4 services)

lectern_folder(4 distill)

lectern_folder(4 store PkgConfig::sqlite)
file(GLOB migrations CONFIGURE_DEPENDS schemas/migrations/*.sql)
lectern_embed(lectern_store MIGRATIONS ${migrations})

lectern_folder(5 search)

lectern_folder(6 ingest)
add_dependencies(lectern_ingest lectern-bib)

lectern_folder(7 tools)
lectern_embed(lectern_tools SCHEMA_URL_READ ${PROJECT_SOURCE_DIR}/schemas/tools/ctx_url_read.json)
lectern_embed(lectern_tools SCHEMA_FETCH_AND_INDEX
              ${PROJECT_SOURCE_DIR}/schemas/tools/ctx_fetch_and_index.json)
lectern_embed(lectern_tools SCHEMA_SEARCH ${PROJECT_SOURCE_DIR}/schemas/tools/ctx_search.json)
lectern_embed(lectern_tools SCHEMA_FETCH_TEXT ${PROJECT_SOURCE_DIR}/schemas/tools/fetch-text.json)

lectern_folder(8 mcp PkgConfig::microhttpd)
lectern_embed(lectern_mcp PROMPTS ${PROJECT_SOURCE_DIR}/schemas/prompts.json)

lectern_folder(8 web)
file(GLOB templates CONFIGURE_DEPENDS src/web/templates/*.html)
file(GLOB assets CONFIGURE_DEPENDS src/web/assets/*)
lectern_embed(lectern_web TEMPLATES ${templates})
lectern_embed(lectern_web ASSETS ${assets})
set(LECTERN_KATEX /usr/share/javascript/katex CACHE PATH "The folder with katex.min.js")
target_compile_definitions(lectern_web PRIVATE KATEX_FOLDER="${LECTERN_KATEX}")

lectern_folder(9 server)

lectern_folder(10 cli)

add_executable(lectern src/cli/main.c)
target_link_libraries(lectern PRIVATE lectern_cli)
add_dependencies(lectern lectern-pdf)

include(cmake/Package.cmake)

if(LECTERN_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
  if(NOT APPLE) # its linker cannot wrap a function
    add_subdirectory(tests/fuzz)
  endif()
endif()
