-- Defaults for the tests of the sample games. This file also marks where golden/ is.
return {
  tests = { "scripts" },
}
