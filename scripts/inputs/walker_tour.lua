-- From the crossroads, round the pond, and back over the bridge.
game:run_until("main_loop")
game:hold("down", 78)
game:hold("right", 80)
game:hold("up", 40)
