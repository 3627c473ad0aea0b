# The sample games, each with its faulty builds.

# A picture becomes NAME.2bpp, .pal and .attrmap. Tiles are taken column by column, which is the
# order that 8x16 objects need.
function(add_graphics list picture)
  cmake_path(REMOVE_EXTENSION picture OUTPUT_VARIABLE stem)
  cmake_path(GET picture PARENT_PATH folder)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  add_custom_command(
    OUTPUT ${stem}.2bpp ${stem}.pal ${stem}.attrmap
    COMMAND ${RGBGFX} --columns -o ${stem}.2bpp -p ${stem}.pal -a ${stem}.attrmap
            "${CMAKE_CURRENT_SOURCE_DIR}/${picture}"
    DEPENDS ${picture}
    VERBATIM)
  set(${list} ${${list}} ${stem}.2bpp PARENT_SCOPE)
endfunction()

add_graphics(walker_graphics walker/robots.png)
add_graphics(walker_graphics walker/terrain.png)
file(GLOB walker_sources CONFIGURE_DEPENDS walker/*.asm)
add_roms(roms walker/walker.asm walker.gbc ${walker_sources} ${walker_graphics})

add_custom_target(sample_roms ALL DEPENDS ${roms})
