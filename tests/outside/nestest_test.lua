--- Kevin Horton's nestest, from nes-test-roms: each instruction against a known good log.
local outside = require("outside")

local START, LOG_LINES = 0xC000, 8991
local LINE = "(%x%x%x%x) [^\n]-(A:%x+ X:%x+ Y:%x+ P:%x+ SP:%x+)[^\n]-CYC:(%d+)"

--- The log was made by starting at $C000, which skips the menu. So this boots a copy whose reset
--- vector, in the last bytes of the 16 KiB after the header, points there.
local function boot_without_menu(path)
  local rom = outside.read(path)
  local vector = 16 + 0x3FFC
  local copy = os.tmpname()
  local file = assert(io.open(copy, "wb"))
  assert(file:write(rom:sub(1, vector), string.pack("<I2", START), rom:sub(vector + 3)))
  assert(file:close())
  local _ <close> = setmetatable({}, { __close = function() os.remove(copy) end })
  return outside.boot(copy, "ntsc")
end

local function logged_registers(game)
  local cpu = game:registers()
  -- Bits 4 and 5 of P exist only on the stack; the log shows them as 0 and 1.
  local flags = cpu.p & ~0x10 | 0x20
  return ("A:%02X X:%02X Y:%02X P:%02X SP:%02X"):format(cpu.a, cpu.x, cpu.y, flags, cpu.sp)
end

outside.suite("nes-test-roms", function(folder)
  it("other/nestest.nes follows its log", function()
    local game = boot_without_menu(folder .. "other/nestest.nes")
    local log = outside.read(folder .. "other/nestest.log")
    local count, first_cycle = 0, nil
    for address, registers, cycle in log:gmatch(LINE) do
      count = count + 1
      game:run_until(tonumber(address, 16), { exact = true, timeout = 2 })
      first_cycle = first_cycle or game:cycles() - tonumber(cycle)
      assert.equal(
        ("line %d: %s CYC:%s"):format(count, registers, cycle),
        ("line %d: %s CYC:%d"):format(count, logged_registers(game), game:cycles() - first_cycle)
      )
    end
    assert.equal(LOG_LINES, count)
  end)
end)
