# Each fuzz_NAME.c is one target; README.md explains them. With LECTERN_FUZZ it is linked to
# libFuzzer, and else to replay.c. Either way, a test runs it once on each of its seeds.
get_property(folders GLOBAL PROPERTY LECTERN_FOLDERS)

add_library(fuzz_support STATIC check.c fuzz.c sandbox.c shelf.c sketch.c)
target_link_libraries(fuzz_support PUBLIC ${folders})
target_compile_definitions(fuzz_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BUILD_DIR="${CMAKE_CURRENT_BINARY_DIR}")
foreach(function http_send http_delay getaddrinfo file_read realpath access pdf_extract task_sleep)
  target_link_options(fuzz_support PUBLIC LINKER:--wrap=${function})
endforeach()

if(LECTERN_FUZZ)
  add_library(fuzz_driver OBJECT mutate.c)
  target_link_options(fuzz_driver PUBLIC -fsanitize=fuzzer)
  add_library(fuzz_unused OBJECT EXCLUDE_FROM_ALL replay.c)
else()
  add_library(fuzz_driver OBJECT replay.c)
  add_library(fuzz_unused OBJECT EXCLUDE_FROM_ALL mutate.c) # so that the linter finds its flags
endif()
target_link_libraries(fuzz_driver PUBLIC fuzz_support)
target_link_libraries(fuzz_unused PUBLIC fuzz_support)

# fuzz_target(NAME WORDS GLOB... [SEEDS GLOB...] [MADE FILE...])
#   WORDS  the files in src/ whose string literals make its dictionary
#   SEEDS  its seeds besides those in seeds/NAME, from the project's root
#   MADE   seeds that the build makes
function(fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WORDS;SEEDS;MADE")
  list(TRANSFORM arg_WORDS PREPEND ${PROJECT_SOURCE_DIR}/src/)
  list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources ${arg_WORDS})
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/* ${arg_SEEDS})
  list(APPEND seeds ${arg_MADE})

  add_executable(fuzz_${name} fuzz_${name}.c ${arg_MADE})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_driver)
  set_target_properties(fuzz_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
  set_tests_properties(fuzz_${name} PROPERTIES ENVIRONMENT
                       "GROBID_URL=;LECTERN_HOME=${CMAKE_CURRENT_BINARY_DIR}/home")

  # For scripts/fuzz.
  list(JOIN seeds "," seeds)
  list(JOIN sources "\n" sources)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "${seeds}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.sources "${sources}\n")
endfunction()

set(worker_output)
foreach(name paper sequel)
  set(pdf ${PROJECT_SOURCE_DIR}/examples/${name}.pdf)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.wire)
  add_custom_command(OUTPUT ${output} COMMAND lectern-pdf 1 < ${pdf} > ${output}
                     DEPENDS lectern-pdf ${pdf})
  list(APPEND worker_output ${output})
endforeach()

fuzz_target(captions WORDS readers/video/captions.c readers/video/video.c)
fuzz_target(diff WORDS distill/diff/*.c)
fuzz_target(feed WORDS readers/feed/*.c)
fuzz_target(jats WORDS readers/jats/*.c readers/manuscript.c SEEDS tests/fixtures/*.jats.xml)
fuzz_target(json WORDS readers/json/*.c readers/card/card.c SEEDS schemas/tools/*.json)
fuzz_target(layout WORDS layout/*.c layout/*/*.c readers/pdf/*.c)
fuzz_target(library WORDS readers/library/*.c text/latex/prose.c SEEDS tests/fixtures/imports/*)
fuzz_target(manuscript WORDS readers/pandoc/*.c readers/page/converted.c)
fuzz_target(markdown WORDS readers/markdown/*.c)
fuzz_target(maths WORDS text/latex/*.c)
fuzz_target(mcp WORDS mcp/protocol.c mcp/request.c mcp/methods.c mcp/call.c mcp/resources.c
            ../schemas/prompts.json ../schemas/tools/*.json)
fuzz_target(page WORDS html/*.c html/*/*.c readers/page/*.c readers/paper_walk.c text/encoding.c)
fuzz_target(queries WORDS distill/*.c text/terms.c)
fuzz_target(references WORDS refs/*.c refs/*/*.c)
fuzz_target(merge WORDS readers/tei/*.c readers/merge/*.c)
fuzz_target(selectors WORDS doc/*.c)
fuzz_target(services WORDS services/*.c)
fuzz_target(sources WORDS ingest/source/source.c refs/identifier.c net/guard.c services/youtube/url.c)
fuzz_target(tei WORDS readers/tei/*.c doc/document.c SEEDS tei/cases/*.xml tests/fixtures/*.tei.xml)
fuzz_target(text WORDS readers/text/*.c readers/evidence.c text/encoding.c)
fuzz_target(worker WORDS layout/*.c layout/*/*.c MADE ${worker_output})
fuzz_target(youtube WORDS services/youtube/*.c)
