file(GLOB sources CONFIGURE_DEPENDS *.c gb/*.c gb/apu/*.c gb/boards/*.c nes/*.c nes/boards/*.c)
add_library(cores STATIC ${sources})
target_link_libraries(cores PUBLIC m)

add_subdirectory(libretro)
