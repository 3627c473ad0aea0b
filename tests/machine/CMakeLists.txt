add_library(mock_core MODULE mock/core.c)
target_include_directories(mock_core SYSTEM PRIVATE ${LIBRETRO_INCLUDE})
set_target_properties(mock_core PROPERTIES PREFIX "" OUTPUT_NAME mock_libretro)
add_dependencies(unit_tests mock_core host)
