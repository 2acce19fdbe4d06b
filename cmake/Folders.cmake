# lectern_folder(FLOOR NAME [LIBRARY...]) makes the library lectern_NAME from the C files in src/NAME
# and below, less any main.c and the PDF worker, which are programs of their own. It links the folders
# on lower floors, and the given system libraries.
function(lectern_folder floor name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$|/src/pdf/worker/")
  add_library(lectern_${name} STATIC ${sources})
  target_include_directories(lectern_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(lectern_${name} PROPERTIES LECTERN_FLOOR ${floor})

  get_property(folders GLOBAL PROPERTY LECTERN_FOLDERS)
  foreach(folder IN LISTS folders)
    get_target_property(other_floor ${folder} LECTERN_FLOOR)
    if(other_floor LESS floor)
      target_link_libraries(lectern_${name} PUBLIC ${folder})
    endif()
  endforeach()
  target_link_libraries(lectern_${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY LECTERN_FOLDERS lectern_${name})
endfunction()
