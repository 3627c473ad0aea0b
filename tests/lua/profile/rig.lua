local built = require("tests.support.built")

--- Boots one of the profiler's ROMs, and measures from its main loop on.
---@param name string such as "load-spin.gb"
---@param options? table for boot
---@return Game
return function(name, options)
  options = options or {}
  options.allow = { "uninitialized" }
  local game = boot(built("tests/roms/" .. name:match("%w+$") .. "/profile/" .. name), options)
  game:run(12)
  game:reset_stats()
  return game
end
