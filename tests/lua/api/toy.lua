local built = require("tests.support.built")

--- Boots the toy game, and runs it into its main loop.
return function(options)
  local game = boot(built("tests/roms/gb/api/toy.gb"), options)
  game:run(10)
  return game
end
