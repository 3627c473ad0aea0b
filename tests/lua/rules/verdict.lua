--- Runs the ROMs in tests/roms/*/rules, and asserts all that the rules find in them.
local built = require("tests.support.built")

local verdict = { FRAMES = 60 }

---@param name string a file name; its extension says for which console
---@param options? table for `boot`
function verdict.boot(name, options)
  return boot(built(("tests/roms/%s/rules/%s"):format(name:match("%.(%a+)$"), name)), options)
end

function verdict.play(name, options)
  local game = verdict.boot(name, options)
  game:run(verdict.FRAMES)
  return game
end

--- Each finding as "severity rule routine count". None of them fails the test any more.
---@return string[]
function verdict.summary(game)
  local lines = {}
  for index, finding in ipairs(game:findings()) do
    game:expect_finding(finding.rule)
    local routine = (finding.symbol or "-"):gsub("%+%d+$", "")
    lines[index] = ("%s %s %s %d"):format(finding.severity, finding.rule, routine, finding.count)
  end
  return lines
end

--- Declares a test for each { variant, finding... }; a variant with no finding must be clean.
---@param pattern string the ROM's name, with %s for the variant
function verdict.cases(pattern, model, cases)
  for _, case in ipairs(cases) do
    local expected = { table.unpack(case, 2) }
    local name = pattern:format(case[1])
    it(("%s %s on %s"):format(#expected > 0 and "catches" or "passes", name, model), function()
      assert.same(expected, verdict.summary(verdict.play(name, { model = model })))
    end)
  end
end

--- Asserts that the message or the notes of a rule's first finding hold each of the parts.
function verdict.assert_says(game, rule, ...)
  local finding = game:expect_finding(rule)
  local text = finding.message .. "\n" .. table.concat(finding.notes, "\n")
  for _, part in ipairs { ... } do
    assert(text:find(part, 1, true), ("no %q in:\n%s"):format(part, text))
  end
end

return verdict
