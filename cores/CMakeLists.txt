file(GLOB sources CONFIGURE_DEPENDS *.c gb/*.c gb/*/*.c nes/*.c nes/*/*.c)
add_library(cores STATIC ${sources})
target_link_libraries(cores PUBLIC m)

add_subdirectory(libretro)

# The vectoriser would pack the 6502's registers into one word, and halve the interpreter's speed.
set_source_files_properties(nes/cpu/fast.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
