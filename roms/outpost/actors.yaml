# Everything that moves. make_tables.lua turns this into tables when the game is built.
#
#   size      width and height, in pixels
#   frames    two metasprites, shown in turns
#   movement  a routine in movements.s or player.s
#   speed     rightward and downward, in pixels a frame; sixteenths count
#   side      an "enemy" keeps the gate shut; a "hazard" hurts but cannot be shot
#   fires     what it spawns, every so many frames, and where from its top left corner

- name: mortar
  side: enemy
  health: 3
  size: [16, 16]
  frames: [mortar_idle, mortar_lit]
  movement: move_straight
  fires: { kind: shell, every: 120, from: [0, -8] }

- name: shell
  side: hazard
  size: [8, 8]
  frames: [ball, ball]
  movement: move_in_arc
  speed: [-1.25, -4.5]

- name: barge
  side: enemy
  health: 2
  size: [32, 16]
  frames: [barge_glide, barge_thrust]
  movement: move_round_the_screen
  speed: [-1, 0]

- name: crawler
  side: enemy
  health: 2
  size: [16, 16]
  frames: [crawler_step, crawler_creep]
  movement: move_to_and_fro
  speed: [-0.5, 0]

- name: warden
  side: enemy
  health: 12
  size: [48, 32]
  frames: [warden, warden_glare]
  movement: move_to_and_fro
  speed: [-0.75, 0]
  fires: { kind: bomb, every: 100, from: [20, 32] }

- name: bomb
  side: hazard
  size: [8, 8]
  frames: [ball, ball]
  movement: move_in_arc

- name: player
  health: 4
  size: [16, 24]
  frames: [player_stand, player_stride]
  movement: move_player

- name: shot
  size: [8, 8]
  frames: [spark, spark]
  movement: move_straight

- name: burst
  size: [16, 16]
  frames: [burst_small, burst_large]
  movement: fade_away
