--- Finds a file in the build folder under test: the one that CARTCHECK_BUILD names, else build/.
---@param name string such as "tests/roms/gb/smoke.gb"
---@return string path an absolute path, so it means the same in every test file
return function(name)
  local build = os.getenv("CARTCHECK_BUILD")
  if not build then
    build = debug.getinfo(1, "S").source:match("^@(.*)built%.lua$") .. "../../build"
  end
  if not build:find("^/") then
    build = os.getenv("PWD") .. "/" .. build
  end
  return build .. "/" .. name
end
