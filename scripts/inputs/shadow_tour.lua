-- Round an octagon, which crosses the grid in all eight directions and ends where it began.
game:run_until("main_loop")
for _, way in ipairs {
  "right", "right+down", "down", "left+down", "left", "left+up", "up", "right+up",
} do
  game:hold(way, 19)
end
