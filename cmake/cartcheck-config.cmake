# For a game's own project: find_package(cartcheck) gives the program as cartcheck::cartcheck, and
#
#   cartcheck_add_tests(PATH... [PREFIX TEXT] [OPTIONS OPTION...] [ENVIRONMENT NAME=VALUE...])
#
# which gives CTest a test for each file named, and for each *_test.lua and *_spec.lua below each
# folder. They run in the current source folder, so that goldens are read from the sources.

if(NOT TARGET cartcheck::cartcheck)
  get_filename_component(cartcheck_PROGRAM "${CMAKE_CURRENT_LIST_DIR}/../../../bin/cartcheck"
                         ABSOLUTE)
  add_executable(cartcheck::cartcheck IMPORTED)
  set_target_properties(cartcheck::cartcheck PROPERTIES IMPORTED_LOCATION "${cartcheck_PROGRAM}")
endif()

# The files that `cartcheck test PATH` would run.
function(_cartcheck_find_tests path result)
  get_filename_component(path "${path}" ABSOLUTE)
  if(IS_DIRECTORY "${path}")
    file(GLOB_RECURSE below CONFIGURE_DEPENDS RELATIVE "${path}"
         "${path}/*_[Tt][Ee][Ss][Tt].[Ll][Uu][Aa]" "${path}/*_[Ss][Pp][Ee][Cc].[Ll][Uu][Aa]")
    list(FILTER below EXCLUDE REGEX "(^|/)\\.")
    list(TRANSFORM below PREPEND "${path}/" OUTPUT_VARIABLE files)
  elseif(EXISTS "${path}")
    set(files "${path}")
  else()
    set(files "")
  endif()
  if(NOT files)
    message(FATAL_ERROR "cartcheck_add_tests: there is no *_test.lua or *_spec.lua at ${path}")
  endif()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(cartcheck_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 given "" PREFIX "OPTIONS;ENVIRONMENT")
  if(NOT given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cartcheck_add_tests: name a test file or a folder of them")
  endif()
  foreach(path IN LISTS given_UNPARSED_ARGUMENTS)
    _cartcheck_find_tests("${path}" files)
    foreach(file IN LISTS files)
      file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${file}")
      add_test(NAME "${given_PREFIX}${name}"
               COMMAND cartcheck::cartcheck test "${file}" ${given_OPTIONS}
               WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
      # Two runs of one file would clear away each other's pictures.
      set_tests_properties("${given_PREFIX}${name}" PROPERTIES LABELS cartcheck
                           RESOURCE_LOCK "${file}" ENVIRONMENT "${given_ENVIRONMENT}")
    endforeach()
  endforeach()
endfunction()
