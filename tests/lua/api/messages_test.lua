local built = require("tests.support.built")

local function printed(rom, options, frames)
  local game = boot(built("tests/roms/" .. rom), options)
  game:run(frames or 8)
  return game:messages()
end

describe("debug messages", function()
  it("come in three kinds on a Game Boy, with their expressions worked out", function()
    assert.same({
      "hello, 100% of it; %unknown% %(%",
      "a=2A hl=0ABC sum=30 at=C000 is=2A big!",
      "z nc 0 bank 1",
      "\n::error::\27[2J\255",
      "",
      "nop:2",
      "from bank 2, a=A",
      "-2 254 0A -300 65535 0BEE x word -70000 [  7] 5% %q",
    }, printed("gb/messages.gb", { model = "dmg" }))
  end)

  it("count a NOP at double speed as one clock", function()
    local messages = printed("gb/messages.gb", { model = "cgb" })
    assert.equal("fast nop:1", messages[#messages])
  end)

  it("are lines on an NES", function()
    assert.same({ "100%A% ready", "", "a string", "unfinished" }, printed("nes/messages.nes"))
  end)

  it("keep their start and their end when there is no end to them", function()
    local messages = printed("gb/messages-flood.gb", { model = "dmg" }, 20)
    assert.equal(10000, #messages)
    assert.equal("0000", messages[1])
    assert.equal(10000 + messages.left_out - 1, tonumber(messages[#messages], 16))
  end)

  it("are not printed again when a picture is made", function()
    local game = boot(built("tests/roms/nes/messages.nes"))
    for _ = 1, 4 do
      game:run(2)
      game:pixel(0, 0)
    end
    assert.equal(4, #game:messages())
  end)
end)
