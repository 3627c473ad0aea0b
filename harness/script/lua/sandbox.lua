-- Returns the globals of an input script. The time limit is checked between instructions, so
-- nothing is offered that could run for long inside one, or run while the check is off: no pattern
-- matching, no metatables, no message handlers.
local game, fail_check = ...

local LONGEST_LIST = 1 << 24

local function only(library, names)
  local part = {}
  for name in names:gmatch("%S+") do part[name] = library[name] end
  return part
end

-- A table with a few far-apart keys can claim any length.
local function for_real_lists(operation)
  return function(list, ...)
    if type(list) == "table" and #list > LONGEST_LIST then error("the list is too long", 0) end
    return operation(list, ...)
  end
end

local globals = only(_G, "error ipairs math next pairs pcall select tonumber tostring type")
globals.game = game
function globals.assert(holds, message, ...)
  if not holds then fail_check(tostring(message or "assertion failed!")) end
  return holds, message, ...
end
globals.table = only(table, "concat pack unpack")
globals.table.insert = for_real_lists(table.insert)
globals.table.remove = for_real_lists(table.remove)
globals.string = only(string, "byte char format len lower reverse sub upper")

local rep = string.rep
function globals.string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return rep(text, count, separator)
end

getmetatable("").__index = globals.string
return globals
