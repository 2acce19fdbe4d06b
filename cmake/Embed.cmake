# lectern_embed(TARGET NAME FILE...) compiles files into TARGET as `const Str NAME[]`, in the order
# given, with their names in `const char *const NAME_FILES[]` and their number in
# `const size_t NAME_COUNT`. Editing one of them reconfigures the build.
function(lectern_embed target name)
  set(arrays "")
  set(entries "")
  set(files "")
  set(count 0)
  foreach(file IN LISTS ARGN)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND arrays "static const char FILE_${count}[] = {${bytes}0};\n")
    string(APPEND entries "{FILE_${count}, sizeof FILE_${count} - 1},")
    get_filename_component(base ${file} NAME)
    string(APPEND files "\"${base}\",")
    math(EXPR count "${count} + 1")
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/generated/${name}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "base/str.h"
@arrays@
const Str @name@[] = {@entries@};
const char *const @name@_FILES[] = {@files@};
const size_t @name@_COUNT = @count@;
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${source})
endfunction()
