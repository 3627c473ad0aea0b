file(GLOB_RECURSE rom_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     roms/gb/*.asm roms/nes/*.s)
foreach(source ${rom_sources})
  string(REGEX REPLACE "\\.asm$" ".gb" rom ${source})
  string(REGEX REPLACE "\\.s$" ".nes" rom ${rom})
  add_roms(roms ${source} ${rom})
endforeach()
add_custom_target(test_roms ALL DEPENDS ${roms})

find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "The tests are left out, as Criterion is missing; tools/setup installs it")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE harness PkgConfig::CRITERION ${CMAKE_DL_LIBS})
target_compile_definitions(unit_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                              BUILD_FOLDER="${PROJECT_BINARY_DIR}")
# Criterion's assertions expand to a great deal of code, which is slow to optimise.
target_compile_options(unit_tests PRIVATE -O0)

# A folder of tests builds whatever else it needs, such as a mock core, by a list file of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
