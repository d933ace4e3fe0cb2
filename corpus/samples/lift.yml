# fx2d: reading=engine
# A lift raises a barrel while a fan turns. Angles are in radians, as the engine has them.
scene:
  size: [10, 8]
  gravity: [0, -10]

entities:
  floor:
    pose: [5, 0.25, 0]
    physics: &fixed
      mass: 0
      gravity_scale: 0
      static_friction: 0.5
      dynamic_friction: 0.5
    visual:
      geometry:
        rectangle: [10, 0.5]
      texture: [90, 90, 100, 255]
    collision:
      geometry:
        rectangle: [10, 0.5]

  shaft:
    pose: [3, 0.5, 0]
    physics: *fixed

  platform:
    pose: [3, 0.8, 0]
    physics:
      mass: 5
      static_friction: 0.5
      dynamic_friction: 0.5
    visual:
      geometry:
        rectangle: [2, 0.2]
      texture: [230, 180, 60, 255]
    collision:
      geometry:
        rectangle: [2, 0.2]

  barrel:
    pose: [3, 1.4, 0]
    physics:
      mass: 3
      static_friction: 0.5
      dynamic_friction: 0.5
    visual:
      geometry:
        rectangle: [0.6, 0.8]
        radius: 0.1
      texture: [70, 120, 190, 255]
    collision:
      geometry:
        rectangle: [0.6, 0.8]
        radius: 0.1

  hub:
    pose: [7.5, 4, 0]
    physics: *fixed

  fan:
    pose: [7.5, 4, 0.5]
    physics:
      mass: 2
    visual:
      geometry:
        capsule: [2, 0.1]
      texture: [200, 200, 210, 255]
    collision:
      geometry:
        capsule: [2, 0.1]

joints:
  hoist:
    type: prismatic
    parent: shaft
    child: platform
    axis: [0, 1]
    position_min: 0
    position_max: 4
    control_mode: velocity
    target: 1
    max_effort: 200
    pid: [2000, 0, 0]

  spindle:
    type: revolute
    parent: hub
    child: fan
    control_mode: velocity
    target: 2
    max_effort: 10
    pid: [100, 0, 0]
