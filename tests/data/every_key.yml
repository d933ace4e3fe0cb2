# Every key that all of Fx2D's readings have, none at its default.
scene:
  size: [30, 20]
  gravity: [0.5, -9]
  background: [1, 2, 3, 4]

entities:
  ground:
    pose: [15, 1, 0.125]
    physics:
      mass: 7
      gravity_scale: 0
      external_forces_enabled: false
      elasticity: 0.6
    visual:
      geometry:
        rectangle: [12, 1]
      texture: art/ground.png
    collision:
      geometry:
        edge: [[-6, 0.5], [6, 0.25]]
  hills:
    pose: [2, 5, 0]
    physics: {mass: 0}
    collision:
      pose: [0.5, 0.25, 0.5]
      geometry:
        chain: [[0, 0], [2, 1], [4, 0.5], [6, 2], [7, 2]]
  crate:
    pose: [14, 6, 0.75]
    init_velocity: [1, -2, 0.5]
    physics:
      mass: 5
      inertia: 2.5
      gravity_scale: 0.5
      vel_damping: 0.01
      elasticity: 0.7
      static_friction: 0.4
      dynamic_friction: 0.3
      ccd: true
    visual:
      pose: [0.25, 0, 1.25]
      geometry:
        rectangle: [2, 1]
        radius: 0.125
      texture: [200, 100, 50, 255]
      border_color: [0, 0, 0, 128]
      border_thickness: 2
    collision:
      pose: [0.25, -0.5, 2]
      geometry:
        polygon: [[0, 0], [2, 0], [2, 1], [0, 1]]
        radius: 0.25
  pill:
    pose: [18, 6, 0]
    physics: {mass: 2}
    visual:
      pose: [0, 0, 3]
      geometry:
        capsule: [2, 0.25]
    collision:
      pose: [0.5, 0, -0.25]
      geometry:
        capsule: [1.5, 0.5]
  trigger:
    pose: [22, 6, 0]
    init_velocity: [0, 1, 0]
    physics: {mass: 0, sensor: true}
    collision:
      pose: [0, 1, 0.5]
      geometry:
        circle: 1.5
  marker:
    pose: [10, 10, 0]
    physics: {mass: 0, inertia: 3, static_friction: 0.5}

joints:
  hinge:
    type: revolute
    parent: marker
    child: crate
    anchor: [1, -0.5]
    control_mode: position
    target: 0.25
    max_effort: 20
    pid: [5, 0.2, 0.1]
    entities_collide: true
  slider:
    type: prismatic
    parent: hills
    child: pill
    axis: [16, 1]
    position_min: -2
    position_max: 3
    control_mode: velocity
    target: 1.5
    max_effort: 8
    pid: [4, 0, 0.2]
