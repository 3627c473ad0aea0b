for _, name in ipairs {
  "io", "os", "require", "load", "dofile", "loadfile", "package", "debug", "print", "boot", "_G",
  "setmetatable", "getmetatable", "collectgarbage", "coroutine", "xpcall",
} do
  assert(_ENV[name] == nil, name)
end
assert(("").find == nil and ("").dump == nil)
for _, method in ipairs { "play", "screenshot", "expect_screen", "expect_finding", "snapshot" } do
  assert(not pcall(function() return game[method] end), method)
end
assert((""):rep(math.maxinteger) == "")
game:run(1)
