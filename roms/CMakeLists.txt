# The sample games, each with its faulty builds.

include(../cmake/Assets.cmake)

foreach(picture robots summer winter)
  add_graphics(walker_assets walker/${picture}.png)
endforeach()
add_tiled_map(walker_assets walker/world.tmx "    db " "")
file(GLOB walker_sources CONFIGURE_DEPENDS walker/*.asm)
add_roms(roms walker/walker.asm walker.gbc ${walker_sources} ${walker_assets})

foreach(picture actors cave)
  add_graphics_for_c(scroller_assets scroller/${picture}.png)
endforeach()
add_tiled_map(scroller_assets scroller/cave.tmx "{" "},")
add_roms(roms scroller/scroller.c scroller.gb ${scroller_assets})

add_custom_target(sample_roms ALL DEPENDS ${roms})
