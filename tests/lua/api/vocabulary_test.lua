describe("assert", function()
  local cycle, other_cycle = {}, {}
  cycle.next, other_cycle.next = cycle, other_cycle
  local function raise() error("oops") end

  -- For each assertion, arguments that pass and then arguments that fail.
  for name, cases in pairs {
    equal = { { 1, 1.0 }, { {}, {} } },
    same = { { { 1, cycle }, { 1, other_cycle } }, { { 1 }, { 1, extra = false } } },
    near = { { 10, 12, 2 }, { 10, 13, 2 } },
    matches = { { "^a.c", "abc" }, { "^b", "abc" } },
    ["true"] = { { true }, { 1 } },
    ["false"] = { { false }, {} },
    ["nil"] = { {}, { false } },
    truthy = { { 0 }, { false } },
    falsy = { { false }, { "" } },
    string = { { "" }, { 1 } },
    error = { { raise, "oops" }, { raise, "other" } },
    error_matches = { { raise, "op" }, { function() end, "" } },
  } do
    it(name .. " holds and fails in each spelling", function()
      local function holds(check, case) return (pcall(check, table.unpack(cases[case]))) end
      for _, check in ipairs { assert[name], assert.are[name], assert["is_" .. name] } do
        assert(holds(check, 1) and not holds(check, 2))
      end
      for _, check in ipairs { assert.is_not[name], assert["not_" .. name], assert.has.no[name] } do
        assert(holds(check, 2) and not holds(check, 1))
      end
    end)
  end

  it("says what differs", function()
    assert.has_error(function() assert.same({ { x = 1 } }, { { x = "1" } }, "sprites") end,
      'sprites: expected { { x = 1 } }, got { { x = "1" } }\nat [1].x: expected 1, got "1"')
  end)

  it("refuses what could pass by mistake", function()
    assert.error_matches(function() assert.equal(nil) end, "needs 2 values")
    assert.error_matches(function() assert.is_ture(true) end, "no assertion 'is_ture'")
  end)
end)

describe("hooks", function()
  local order = {}
  local function note(word) return function() order[#order + 1] = word end end
  setup(note("setup"))
  before_each(note("outer"))
  teardown(function()
    assert.equal("setup outer inner test finally after", table.concat(order, " "))
  end)

  describe("nested", function()
    before_each(note("inner"))
    after_each(note("after"))
    for _ = 1, 2 do
      it("run in order, and afresh for each test", function()
        finally(note("finally"))
        note("test")()
      end)
    end
  end)
end)

it("pairs has a fixed order", function()
  local keys = {}
  for key in pairs { b = 1, [10] = 1, a = 1, [2] = 1, c = 1 } do keys[#keys + 1] = key end
  assert.same({ 2, 10, "a", "b", "c" }, keys)
end)
