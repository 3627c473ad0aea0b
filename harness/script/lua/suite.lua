-- busted's describe, it and hooks. Runs a test file's chunk, either to list its tests or to run the
-- one that `id` names, and returns the error if there is one. Only the blocks around that test are
-- entered, so each test is alone with its own hooks.
local host, chunk, id = ...

local wanted = id and load("return " .. id)() -- a name and its occurrence for each level
local block = { depth = 0, seen = {}, setup = {}, before_each = {}, after_each = {}, teardown = {} }
local chosen, is_running
local cleanups = {}

local function quote(text)
  return (("%q"):format(text):gsub("[\128-\255]", function(byte)
    return ("\\%03d"):format(byte:byte())
  end))
end

-- Returns the description of a test or a block, unless it is one to pass over.
local function declare(word, name, body)
  if is_running then error(word .. " cannot be used inside a test", 0) end
  if wanted and wanted[block.depth * 2 + 1] ~= name then return end
  if type(name) ~= "string" then error(word .. " needs a name, then a function", 0) end
  if body ~= nil and type(body) ~= "function" then error(word .. " needs a function", 0) end
  local occurrence = (block.seen[name] or 0) + 1
  block.seen[name] = occurrence
  if wanted then
    return wanted[block.depth * 2 + 2] == occurrence and { parent = block, body = body } or nil
  end
  return {
    parent = block,
    id = ("%s%s,%d,"):format(block.id or "", quote(name), occurrence),
    name = block.name and block.name .. " " .. name or name,
  }
end

local function calling_line()
  for level = 2, 20 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.source == debug.getinfo(chunk, "S").source then return frame.currentline end
  end
  return 0
end

local function describe(name, body)
  local inner = declare("describe", name, body or false)
  if not inner then return end
  inner.depth, inner.seen = block.depth + 1, {}
  inner.setup, inner.before_each, inner.after_each, inner.teardown = {}, {}, {}, {}
  block = inner
  body()
  block = inner.parent
end

local function it(name, body)
  local test = declare("it", name, body)
  if test and wanted then
    chosen = test
  elseif test then
    host.list("{" .. test.id .. "}", test.name, calling_line())
  end
end

local function pending(name)
  if is_running then host.skip(name) end
  it(name)
end

local function hook(kind)
  return function(body)
    if is_running then error(kind .. " cannot be used inside a test", 0) end
    if type(body) ~= "function" then error(kind .. " needs a function", 0) end
    table.insert(block[kind], body)
  end
end

local function finally(body)
  if not is_running then error("finally belongs inside a test", 0) end
  table.insert(cleanups, 1, body)
end

local problem

local function attempt(body)
  local succeeded, message = xpcall(body, host.locate)
  if not succeeded and not host.is_skipping() then problem = problem or message end
end

local function run(test)
  if not test.body then host.skip() end
  local blocks = {} -- outermost first
  local around = test.parent
  while around do
    table.insert(blocks, 1, around)
    around = around.parent
  end

  is_running = true
  attempt(function()
    for _, kind in ipairs { "setup", "before_each" } do
      for _, each in ipairs(blocks) do
        for _, body in ipairs(each[kind]) do body() end
      end
    end
    test.body()
  end)
  for _, body in ipairs(cleanups) do attempt(body) end
  for _, kind in ipairs { "after_each", "teardown" } do
    for level = #blocks, 1, -1 do
      for _, body in ipairs(blocks[level][kind]) do attempt(body) end
    end
  end
end

for name, value in next, {
  describe = describe, context = describe, it = it, spec = it, test = it, pending = pending,
  setup = hook("setup"), before_each = hook("before_each"),
  after_each = hook("after_each"), teardown = hook("teardown"), finally = finally,
} do
  _G[name] = value
end

attempt(chunk)
if wanted and not problem and not host.is_skipping() then
  if not chosen then return "the test was gone when its file ran again; does its name change?" end
  run(chosen)
end
return problem
