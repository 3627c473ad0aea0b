# A game's project, as tests/packages/run tries it against an installed cartcheck.
cmake_minimum_required(VERSION 3.20)
project(game NONE)

enable_testing()
find_package(cartcheck 0.1 REQUIRED)
cartcheck_add_tests(tests)
cartcheck_add_tests(tests/boot_test.lua PREFIX hosted/ OPTIONS --core cartcheck_gb)
cartcheck_add_tests(environment.lua ENVIRONMENT "ROM=${PROJECT_SOURCE_DIR}/walker.gbc")
