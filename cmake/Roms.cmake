# Builds ROMs from source. A source describes itself in ";! KEY: WORDS" comments, so there is no
# list to keep; docs/development.md has the keys.

if("$ENV{XDG_DATA_HOME}" STREQUAL "")
  set(private_programs "$ENV{HOME}/.local/share/cartcheck/bin")
else()
  set(private_programs "$ENV{XDG_DATA_HOME}/cartcheck/bin")
endif()
foreach(program rgbasm rgblink rgbfix rgbgfx ca65 ld65)
  string(TOUPPER ${program} variable)
  find_program(${variable} ${program} HINTS "${private_programs}")
endforeach()
if(NOT RGBASM OR NOT CA65)
  message(STATUS "ROMs that need a missing RGBDS or cc65 are left out; tools/setup installs both")
endif()

# Every ROM depends on every include file: rgbasm's own list of them breaks on a space in a path.
file(GLOB_RECURSE rom_includes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/roms/*.inc"
     "${PROJECT_SOURCE_DIR}/tests/roms/*.inc")

# The words of every ";! KEY:" line, or else the further arguments.
function(read_rom_option source key result)
  file(READ "${source}" text)
  string(REGEX MATCHALL "! ${key}:[^\r\n]*" lines "${text}")
  list(TRANSFORM lines REPLACE "^! ${key}:" "")
  list(JOIN lines " " words)
  separate_arguments(words UNIX_COMMAND "${words}")
  if(NOT words)
    set(words ${ARGN})
  endif()
  set(${result} ${words} PARENT_SCOPE)
endfunction()

function(assemble_gb source rom stem define)
  get_filename_component(source_folder "${source}" DIRECTORY)
  read_rom_option("${source}" rgblink link_options)
  read_rom_option("${source}" rgbfix header_options)
  add_custom_command(
    OUTPUT "${rom}" "${stem}.sym"
    COMMAND ${RGBASM} -Wall -D ${define} -I "${source_folder}" -I "${CMAKE_CURRENT_BINARY_DIR}"
            -I "${PROJECT_SOURCE_DIR}/roms/include/gb" -o "${stem}.o" "${source}"
    COMMAND ${RGBLINK} -p 0xFF ${link_options} -n "${stem}.sym" -o "${rom}" "${stem}.o"
    COMMAND ${RGBFIX} -v -p 0xFF ${header_options} "${rom}"
    DEPENDS "${source}" ${rom_includes} ${ARGN}
    VERBATIM)
endfunction()

function(assemble_nes source rom stem define)
  get_filename_component(source_folder "${source}" DIRECTORY)
  set(common "${PROJECT_SOURCE_DIR}/roms/include/nes")
  read_rom_option("${source}" config config_name nrom.cfg)
  set(config "${source_folder}/${config_name}")
  if(NOT EXISTS "${config}")
    set(config "${common}/${config_name}")
  endif()
  add_custom_command(
    OUTPUT "${rom}" "${stem}.dbg"
    COMMAND ${CA65} -g -D ${define}=1 -I "${common}" --bin-include-dir "${CMAKE_CURRENT_BINARY_DIR}"
            -o "${stem}.o" "${source}"
    COMMAND ${LD65} -C "${config}" --dbgfile "${stem}.dbg" -o "${rom}" "${stem}.o"
    DEPENDS "${source}" "${config}" ${rom_includes} ${ARGN}
    VERBATIM)
endfunction()

# add_roms(LIST SOURCE ROM [OTHER_INPUT...]): builds each variant of an RGBDS (.asm) or ca65 (.s)
# source, named after ROM in the current build folder, and appends their paths to LIST.
function(add_roms list source rom)
  get_filename_component(source "${source}" ABSOLUTE)
  if(source MATCHES "\\.asm$" AND RGBASM)
    set(assemble assemble_gb)
  elseif(source MATCHES "\\.s$" AND CA65)
    set(assemble assemble_nes)
  else()
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  cmake_path(ABSOLUTE_PATH rom BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(GET rom PARENT_PATH folder)
  cmake_path(GET rom STEM name)
  cmake_path(GET rom EXTENSION extension)
  file(MAKE_DIRECTORY "${folder}")

  read_rom_option("${source}" variants variants plain)
  foreach(variant ${variants})
    string(MAKE_C_IDENTIFIER ${variant} define)
    string(TOUPPER ${define} define)
    set(stem "${folder}/${name}")
    if(NOT variant STREQUAL "plain")
      string(APPEND stem "-${variant}")
    endif()
    cmake_language(CALL ${assemble} "${source}" "${stem}${extension}" "${stem}" ${define} ${ARGN})
    list(APPEND ${list} "${stem}${extension}")
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()
