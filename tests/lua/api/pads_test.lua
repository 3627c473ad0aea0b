local built = require("tests.support.built")

local function ports(controllers, buttons)
  local game = boot(built("tests/roms/nes/api/pads.nes"), { controllers = controllers })
  game:run(5)
  game:hold(buttons, 2)
  return game:read_bytes("port1", 3), game:read_bytes("port2", 3)
end

describe("NES pads", function()
  it("are two", function()
    local first, second = ports(nil, "b+p2.left")
    assert.same({ 0x40, 0x02 }, { first[1], second[1] })
  end)

  it("are four on a Four Score, which signs its name", function()
    assert.same({ { 0x01, 0x10, 0x10 }, { 0x00, 0x80, 0x20 } },
      { ports("four-score", "right+p3.start+p4.a") })
  end)

  it("have twelve buttons on an SNES adapter", function()
    local first = ports("snes", "y+x+r")
    assert.same({ 0x40, 0x50 }, { first[1], first[2] })
  end)
end)
