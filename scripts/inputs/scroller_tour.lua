-- Down past the ledge, along the floor of the cave, and a little way back.
game:run_until("play_frame")
game:hold("right", 110)
game:hold("down", 120)
game:hold("right+down", 30)
game:hold("right", 80)
game:hold("left+up", 60)
