for _ = 1, 3 do
  game:hold("right", 2)
end
game:press("a")
