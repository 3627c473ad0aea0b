-- Returns `assert` as busted has it: assert.equal, assert.are.same, assert.is_not_nil and so on.
local lua_assert = assert

local MOST_ITEMS_SHOWN, DEEPEST_SHOWN = 24, 3

local function show(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) ~= "table" then
    -- Addresses would make the output differ from run to run.
    return (tostring(value):gsub(": 0x%x+$", ""))
  end
  depth = (depth or 0) + 1
  if depth > DEEPEST_SHOWN then return "{...}" end
  local items = {}
  for key, item in pairs(value) do
    if #items == MOST_ITEMS_SHOWN then
      items[#items + 1] = "..."
      break
    end
    local label = key == #items + 1 and ""
      or type(key) == "string" and key .. " = " or "[" .. show(key, depth) .. "] = "
    items[#items + 1] = label .. show(item, depth)
  end
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

-- Nothing if the two are alike all the way down; else the way to a difference, and its two sides.
local function difference(expected, actual, compared)
  if expected == actual then return end
  if type(expected) ~= "table" or type(actual) ~= "table" then return "", expected, actual end
  compared[expected] = compared[expected] or {}
  if compared[expected][actual] then return end
  compared[expected][actual] = true
  for _, side in ipairs { expected, actual } do
    for key in pairs(side) do
      local way, left, right = difference(expected[key], actual[key], compared)
      if way then
        return (type(key) == "string" and "." .. key or "[" .. show(key) .. "]") .. way, left, right
      end
    end
  end
end

-- Each check takes `arity` values, and returns whether it holds, a function that words what was
-- expected, and what came instead.
local checks = {}

local function define(names, arity, test, needed)
  for name in names:gmatch("%S+") do
    checks[name] = { arity = arity, needed = needed or arity, test = test }
  end
end

define("equal equals", 2, function(expected, actual)
  return expected == actual, function()
    local both_tables = type(expected) == "table" and type(actual) == "table"
    return show(expected), show(actual), both_tables and "to compare contents, use assert.same"
  end
end)

define("same", 2, function(expected, actual)
  local way, left, right = difference(expected, actual, {})
  return not way, function()
    return show(expected), show(actual),
      way and way ~= "" and ("at %s: expected %s, got %s"):format(way, show(left), show(right))
  end
end)

define("near", 3, function(expected, actual, tolerance)
  if type(expected) ~= "number" or type(actual) ~= "number" or type(tolerance) ~= "number" then
    error("assert.near needs three numbers: expected, actual and tolerance", 0)
  end
  return math.abs(expected - actual) <= tolerance, function()
    return ("%s give or take %s"):format(expected, tolerance), show(actual)
  end
end)

define("matches match", 2, function(pattern, actual)
  if type(pattern) ~= "string" then error("assert.matches needs a pattern, then a string", 0) end
  return type(actual) == "string" and actual:find(pattern) ~= nil, function()
    return "text that matches " .. show(pattern), show(actual)
  end
end)

define("error errors", 2, function(body, expected)
  if type(body) ~= "function" then error("assert.has_error needs a function", 0) end
  local succeeded, raised = pcall(body)
  local bare = type(raised) == "string" and raised:gsub("^.-:%d+: ", "", 1) or raised
  local is_right = expected == nil or raised == expected or not difference(expected, bare, {})
  return not succeeded and is_right, function()
    return expected == nil and "an error" or "the error " .. show(expected),
      succeeded and "no error" or show(bare)
  end
end, 1)

define("error_matches", 2, function(body, pattern)
  if type(body) ~= "function" then error("assert.error_matches needs a function", 0) end
  local succeeded, raised = pcall(body)
  return not succeeded and tostring(raised):find(pattern) ~= nil, function()
    return "an error that matches " .. show(pattern), succeeded and "no error" or show(raised)
  end
end)

local function define_kind(name, wording, test)
  -- A call that returns nothing is as good as nil.
  define(name, 1, function(actual)
    return test(actual), function() return wording, show(actual) end
  end, 0)
end

define_kind("true", "true", function(actual) return actual == true end)
define_kind("false", "false", function(actual) return actual == false end)
define_kind("nil", "nil", function(actual) return actual == nil end)
define_kind("truthy", "a true value", function(actual) return not not actual end)
define_kind("falsy", "false or nil", function(actual) return not actual end)
for kind in ("boolean number string table function userdata"):gmatch("%S+") do
  define_kind(kind, "a " .. kind, function(actual) return type(actual) == kind end)
end

local function assertion(name, check, negated)
  return function(...)
    if select("#", ...) < check.needed then
      error(("assert.%s needs %d values"):format(name, check.needed), 0)
    end
    local holds, explain = check.test(...)
    if holds ~= negated then return ... end
    local expected, actual, hint = explain()
    local note = select(check.arity + 1, ...)
    error(("%sexpected %s%s, got %s%s"):format(
      note and tostring(note) .. ": " or "", negated and "anything but " or "", expected, actual,
      hint and not negated and "\n" .. hint or ""), 0)
  end
end

-- Whether each word turns the meaning round.
local modifiers = {
  is = false, are = false, has = false, does = false, was = false, ["not"] = true, no = true,
}

local chain

local function follow(negated, key)
  local rest = tostring(key):lower()
  while not checks[rest] do
    local word, after = rest:match("^([^_]*)_?(.*)")
    if modifiers[word] == nil then error(("there is no assertion '%s'"):format(key), 0) end
    negated, rest = negated ~= modifiers[word], after
    if rest == "" then return chain(negated) end
  end
  return assertion(key, checks[rest], negated)
end

function chain(negated, call)
  return setmetatable({}, {
    __call = call,
    __index = function(self, key)
      self[key] = follow(negated, key)
      return self[key]
    end,
  })
end

return chain(false, function(_, ...) return lua_assert(...) end)
