# fx2d: reading=0.1
# Every key of the schema, each away from its default.
fx2dio: {}
scene: {size: [40, 20], gravity: [1, -9], background: [1, 2, 3, 4], mouse_drag: true}
entities:
  a:
    fx2dio: {}
    pose: [5, 5, 0.5]
    init_velocity: [1, 2, 3]
    physics:
      mass: 2
      inertia: 3
      gravity_scale: 0.5
      vel_damping: 0.25
      elasticity: 0.75
      static_friction: 0.5
      dynamic_friction: 0.25
      external_forces_enabled: false
      ccd: true
      sensor: true
    visual:
      pose: [0.25, 0, 0.5]
      geometry: {rectangle: [1, 2], radius: 0.125}
      texture: [5, 6, 7, 8]
      border_color: [9, 10, 11, 12]
      border_thickness: 2
    collision:
      pose: [0, 0.25, 0.5]
      geometry: {circle: 0.5}
  b:
    pose: [9, 5, 0]
    visual: {geometry: {capsule: [1, 0.5]}}
    collision: {geometry: {capsule: {length: 1, radius: 0.5}}}
  c:
    pose: [13, 5, 0]
    visual: {geometry: {polygon: [[-1, -1], [2, -1], [-1, 2]]}}
    collision: {geometry: {edge: [[-1, 0], [1, 0]]}}
  d:
    pose: [17, 5, 0]
    collision: {geometry: {chain: [[-1, 0], [0, 1], [1, 0]]}}
joints:
  pin:
    fx2dio: {}
    type: revolute
    parent: a
    child: b
    anchor: [1, 0]
    angle_min: -1
    angle_max: 1
    control_mode: velocity
    target: 2
    pid: [3, 2, 1]
    max_effort: 9
    entities_collide: true
  old_pin: {type: revolute, parent: a, child: c, max_torque: 4}
  slider: {type: prismatic, parent: b, child: c, axis: [0, 1], position_min: -1, position_max: 2, max_force: 4}
  rod: {type: distance, parent: c, child: d, anchor1: [1, 0], anchor2: [0, 1], length: 3, compliance: 0.5, max_force: 4}
  tether: {type: rope, parent: a, child: d, min_length: 1, max_length: 30, stiffness: 2}
