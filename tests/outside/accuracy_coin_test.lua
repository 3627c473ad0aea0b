--- 100thCoin/AccuracyCoin: one NES ROM with many tests. Its source says where each result is.
local outside = require("outside")

local RUNNING, TESTS_RUN, TESTS_PASSED = 0x35, 0x37, 0x38
-- Entries with a result below here only show something, and judge nothing.
local FIRST_RESULT = 0x400

--- A result has bit 0 set for a pass, and the number of the step that failed from bit 2 up.
local function read_results(game, source)
  local addresses, results = {}, {}
  for label, address in source:gmatch("\n(result_[%w_]+)%s*=%s*%$(%x+)") do
    addresses[label] = tonumber(address, 16)
  end
  for name, label in source:gmatch('\n%s*table%s+"([^"]*)",%s*%$FF,%s*([%w_]+)') do
    if addresses[label] >= FIRST_RESULT then
      local result = game:read(addresses[label])
      local passed = result & 1 == 1 and result ~= 0xFF
      table.insert(results, {
        name = name:gsub("%s+", " "),
        failure = not passed and ("error code %d"):format(result >> 2) or nil,
      })
    end
  end
  return results
end

outside.suite("AccuracyCoin", function(folder)
  it("passes its tests", function()
    local game = outside.boot(folder .. "AccuracyCoin.nes", "ntsc")
    game:run(120)
    game:hold("start", 10)
    assert.equal(1, game:read(RUNNING))
    local finished = outside.within(game, 180, function()
      return game:read(RUNNING) == 0
    end)
    assert(finished, ("it hung in test %d"):format(game:read(TESTS_RUN)))
    game:run(60)

    local results = read_results(game, outside.read(folder .. "AccuracyCoin.asm"))
    local passes = 0
    for _, result in ipairs(results) do
      passes = passes + (result.failure and 0 or 1)
    end
    assert.same({ game:read(TESTS_RUN), game:read(TESTS_PASSED) }, { #results, passes })
    outside.judge(game, results)
  end)
end)
