# fx2d: reading=manual
scene:
  size: [16, 10]
  gravity: [0, -10]
  background: [230, 230, 230, 255]

entities:
  ramp:
    pose: [8, 1, 5]
    physics: {mass: 0, static_friction: 0.6, dynamic_friction: 0.4}
    collision:
      geometry: {chain: [[-8, 0.5], [0, 0], [8, 0.5]]}
  pill:
    pose: [3, 6, 45]
    init_velocity: [1, 0, 30]
    physics: {mass: 2, elasticity: 0.5, vel_damping: 0.1, static_friction: 0.5, dynamic_friction: 0.3}
    visual:
      geometry: {capsule: [1.2, 0.3]}
      texture: [80, 160, 220, 255]
    collision:
      geometry: {capsule: [1.2, 0.3]}
  handle:
    pose: [10, 6, 0]
    physics: {mass: 1}
    visual:
      geometry: {rectangle: [2, 0.25]}
      texture: art/wood.png
    collision:
      geometry: {rectangle: [2, 0.25]}
  head:
    pose: [11.5, 6, 0]
    physics: {mass: 3, inertia: 0.4}
    collision:
      geometry: {polygon: [[0, 0], [1, 0], [1, 1.2], [0.2, 1]]}
  post:
    pose: [9, 6, 0]
    physics: {mass: 0}

joints:
  haft: {type: prismatic, parent: handle, child: head, control_mode: effort, position_min: 0, position_max: 0}
  wrist: {type: revolute, parent: post, child: handle, target: 0.5, pid: [300, 0, 40]}
