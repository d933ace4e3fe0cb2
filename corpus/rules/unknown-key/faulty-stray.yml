# fx2d: reading=engine
templates:
  light: &light {mass: 1, inertia: 0.1}
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics: *light
    collision:
      geometry: {circle: 0.5}
    author: me
    team: red
