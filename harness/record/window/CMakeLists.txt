pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.18)
# SDL's own library of test helpers has the font.
find_library(SDL_TEST_LIBRARY SDL2_test HINTS ${SDL_LIBRARY_DIRS})
if(NOT SDL_FOUND OR NOT SDL_TEST_LIBRARY)
  message(STATUS "The window of `record` is left out, as SDL2 is missing; tools/setup installs it")
  return()
endif()

add_library(window_controls OBJECT controls.c)
target_link_libraries(window_controls PUBLIC PkgConfig::SDL)
add_executable(window main.c screen.c)
target_link_libraries(window PRIVATE harness ${SDL_TEST_LIBRARY} window_controls)
set_target_properties(window PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                        ${PROJECT_BINARY_DIR}/libexec/cartcheck)
add_dependencies(cartcheck window)
