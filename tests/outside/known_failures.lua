--- The outside tests that the built-in cores fail, by name, each with its cause.
return {}
