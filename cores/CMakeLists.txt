file(GLOB sources CONFIGURE_DEPENDS *.c gb/*.c gb/*/*.c nes/*.c nes/*/*.c)
add_library(cores STATIC ${sources})
target_link_libraries(cores PUBLIC m)

add_subdirectory(libretro)
