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

foreach(picture garden wizard mask)
  add_nes_graphics(shadow_assets shadow/${picture}.png)
endforeach()
add_tiled_map(shadow_assets shadow/garden.tmx "    .byte " "")
file(GLOB shadow_sources CONFIGURE_DEPENDS shadow/*.s)
add_roms(roms shadow/shadow.s shadow.nes ${shadow_sources} ${shadow_assets})

if(NOT lacks_yaml)
  foreach(picture tiles sprites)
    add_nes_graphics(outpost_assets outpost/${picture}.png)
  endforeach()
  foreach(map title yard hall core)
    add_tiled_map(outpost_assets outpost/${map}.tmx "    .byte " "")
  endforeach()
  set(actor_tables "${CMAKE_CURRENT_BINARY_DIR}/outpost/actors.inc")
  add_custom_command(
    OUTPUT "${actor_tables}"
    COMMAND ${LUA54} make_tables.lua actors.yaml "${actor_tables}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/outpost"
    DEPENDS outpost/make_tables.lua outpost/actors.yaml
    VERBATIM)
  file(GLOB outpost_sources CONFIGURE_DEPENDS outpost/*.s)
  add_roms(roms outpost/outpost.s outpost.nes ${outpost_sources} ${outpost_assets} "${actor_tables}")
endif()

add_custom_target(sample_roms ALL DEPENDS ${roms})
