# Builds ROMs from source. A source describes itself in ";! KEY: WORDS" comments, so there is no
# list to keep; docs/development.md has the keys.

if("$ENV{XDG_DATA_HOME}" STREQUAL "")
  set(private_programs "$ENV{HOME}/.local/share/cartcheck/bin")
else()
  set(private_programs "$ENV{XDG_DATA_HOME}/cartcheck/bin")
endif()
foreach(program rgbasm rgblink rgbfix rgbgfx ca65 ld65 sdcc sdasgb makebin)
  string(TOUPPER ${program} variable)
  find_program(${variable} ${program} HINTS "${private_programs}")
endforeach()
if(RGBASM)
  execute_process(COMMAND ${RGBASM} --version OUTPUT_VARIABLE rgbds_version)
  string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" rgbds_version "${rgbds_version}")
  if(rgbds_version VERSION_LESS 1.0)
    message(WARNING "${RGBASM} is passed over, as it is version ${rgbds_version}, before 1.0")
    foreach(variable RGBASM RGBLINK RGBFIX RGBGFX)
      unset(${variable} CACHE)
      set(${variable} "")
    endforeach()
  endif()
endif()

set(missing_toolchains "")
if(NOT RGBASM OR NOT RGBGFX)
  list(APPEND missing_toolchains "RGBDS 1.0 or later")
endif()
if(NOT CA65)
  list(APPEND missing_toolchains cc65)
endif()
if(NOT SDCC)
  list(APPEND missing_toolchains SDCC)
endif()
find_program(LUA54 lua5.4)
execute_process(COMMAND ${LUA54} -l lyaml -e "" RESULT_VARIABLE lacks_yaml ERROR_QUIET)
if(lacks_yaml)
  list(APPEND missing_toolchains "Lua 5.4 with lyaml")
endif()
list(JOIN missing_toolchains ", " missing_toolchains)
file(WRITE "${PROJECT_BINARY_DIR}/missing-toolchains" "${missing_toolchains}") # for tools/demo
if(missing_toolchains)
  message(STATUS "Some ROMs are left out, for want of ${missing_toolchains}; see tools/setup")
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
    COMMAND ${CA65} -g -D ${define}=1 -I "${common}" -I "${CMAKE_CURRENT_BINARY_DIR}"
            --bin-include-dir "${CMAKE_CURRENT_BINARY_DIR}" -o "${stem}.o" "${source}"
    COMMAND ${LD65} -C "${config}" --dbgfile "${stem}.dbg" -o "${rom}" "${stem}.o"
    DEPENDS "${source}" "${config}" ${rom_includes} ${ARGN}
    VERBATIM)
endfunction()

# The program is every .c and .s file in the source's folder, on an MBC5 with code in banks 0 to 2.
# Its object buffer is the first page of RAM.
function(compile_gb source rom stem define)
  get_filename_component(folder "${source}" DIRECTORY)
  file(GLOB assembly CONFIGURE_DEPENDS "${folder}/*.s")
  file(GLOB modules CONFIGURE_DEPENDS "${folder}/*.c")
  file(GLOB headers CONFIGURE_DEPENDS "${folder}/*.h")
  file(MAKE_DIRECTORY "${stem}")
  # Start-up code goes first, as it sets the order of the areas.
  foreach(file ${assembly} ${modules})
    cmake_path(GET file STEM name)
    if(file IN_LIST assembly)
      set(command ${SDASGB} -g -o ${name}.rel "${file}")
    else()
      # 218 is SDCC 4.2 failing to size its own debug lines, which does no harm.
      set(command ${SDCC} -msm83 --debug --Werror --disable-warning 218 -D${define} -I..
                  -c "${file}")
    endif()
    add_custom_command(
      OUTPUT "${stem}/${name}.rel"
      COMMAND ${command}
      WORKING_DIRECTORY "${stem}"
      DEPENDS "${file}" ${headers} ${ARGN}
      VERBATIM)
    list(APPEND objects ${name}.rel)
  endforeach()
  list(TRANSFORM objects PREPEND "${stem}/" OUTPUT_VARIABLE object_paths)
  add_custom_command(
    OUTPUT "${rom}" "${stem}.noi" "${stem}.cdb"
    COMMAND ${SDCC} -msm83 --debug --no-std-crt0 --code-loc 0x0150 --data-loc 0xC100 -Wl-j
            -Wl-b_CODE_1=0x14000 -Wl-b_CODE_2=0x24000 -o game.ihx ${objects}
    COMMAND ${MAKEBIN} -Z -yo 4 -yt 0x19 game.ihx "${rom}"
    COMMAND ${CMAKE_COMMAND} -E copy game.noi "${stem}.noi"
    COMMAND ${CMAKE_COMMAND} -E copy game.cdb "${stem}.cdb"
    WORKING_DIRECTORY "${stem}"
    DEPENDS ${object_paths}
    VERBATIM)
endfunction()

# add_roms(LIST SOURCE ROM [OTHER_INPUT...]): builds each variant of an RGBDS (.asm), ca65 (.s) or
# SDCC (.c) source, named after ROM in the current build folder, and appends them to LIST.
function(add_roms list source rom)
  get_filename_component(source "${source}" ABSOLUTE)
  if(source MATCHES "\\.asm$" AND RGBASM)
    set(assemble assemble_gb)
  elseif(source MATCHES "\\.s$" AND CA65)
    set(assemble assemble_nes)
  elseif(source MATCHES "\\.c$" AND SDCC AND RGBGFX)
    set(assemble compile_gb)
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
