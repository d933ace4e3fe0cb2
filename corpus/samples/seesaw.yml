# fx2d: reading=manual
# A ball drops on the raised end of a plank. Angles are in degrees, as Fx2D's manual has them.
scene:
  size: [12, 8]
  gravity: [0, -10]
  background: [236, 240, 245, 255]

entities:
  ground:
    pose: [6, 0.5, 0]
    physics:
      mass: 0
      gravity_scale: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry: &ground_shape
        rectangle: [12, 1]
      texture: [96, 108, 86, 255]
    collision:
      geometry: *ground_shape

  stand:
    pose: [6, 1.3, 0]
    physics:
      mass: 0
      gravity_scale: 0
    visual:
      geometry:
        polygon: [[-0.5, -0.3], [0.5, -0.3], [0, 0.6]]
      texture: [120, 120, 130, 255]

  plank:
    pose: [6, 1.9, 10]
    physics:
      mass: 4
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry: &plank_shape
        rectangle: [5, 0.2]
      texture: [176, 128, 80, 255]
    collision:
      geometry: *plank_shape

  ball:
    pose: [7.8, 4, 0]
    physics:
      mass: 2
      static_friction: 0.3
      dynamic_friction: 0.3
    visual:
      geometry:
        circle: 0.35
      texture: [214, 84, 66, 255]
    collision:
      geometry:
        circle: 0.35

joints:
  pivot:
    type: revolute
    parent: stand
    child: plank
    anchor: [0, 0.6]
    control_mode: effort
