add_executable(speed speed.c consoles.c goals.c growth.c games.c table.c timing.c)
add_executable(explore explore.c games.c)
add_executable(peer peer.c)
foreach(program speed explore peer)
  target_link_libraries(${program} PRIVATE harness)
endforeach()

add_roms(roms roms/never_idle.asm never-idle-gb.gb)
add_roms(roms roms/never_idle.s never-idle-nes.nes)
add_custom_target(bench_roms DEPENDS ${roms})
add_dependencies(speed peer cartcheck cartcheck_gb_libretro cartcheck_nes_libretro bench_roms
                 sample_roms)
