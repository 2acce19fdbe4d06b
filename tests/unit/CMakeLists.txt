# Each test_NAME.c is one cmocka program. The other C files here are support that they share.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
get_property(folders GLOBAL PROPERTY LECTERN_FOLDERS)

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
file(GLOB support CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM support ${tests})

add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC ${folders} PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(source IN LISTS tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "GROBID_URL=;LECTERN_HOME=${CMAKE_CURRENT_BINARY_DIR}/home;LECTERN_PDF_WORKER=$<TARGET_FILE:lectern-pdf>")
endforeach()

target_link_libraries(test_confine PRIVATE lectern_confine)

# The end-to-end tests build this for themselves. Here it meets the warnings and the linter.
add_library(test_disk OBJECT ../e2e/support/disk.c)
