std = "lua54"
max_line_length = 100
exclude_files = { "build*/" }

local tests = { std = "+busted", read_globals = { "boot" } }
files["**/*_test.lua"] = tests
files["scripts"] = tests
files["tests"] = tests
files["**/inputs"] = { read_globals = { "game" } }
