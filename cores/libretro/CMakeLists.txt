add_library(libretro_glue OBJECT libretro.c memory_map.c options.c ports.c state.c)
target_compile_definitions(libretro_glue PRIVATE CARTCHECK_VERSION="${PROJECT_VERSION}")

# The same glue, with one console's description. Only what libretro.h declares is visible.
function(add_libretro_core name description)
  add_library(${name} MODULE ${description})
  target_link_libraries(${name} PRIVATE libretro_glue cores)
  set_target_properties(${name} PROPERTIES PREFIX ""
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/cores)
endfunction()

add_libretro_core(cartcheck_gb_libretro game_boy.c)
add_libretro_core(cartcheck_nes_libretro nes.c)
