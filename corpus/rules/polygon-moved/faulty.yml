# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ramp:
    pose: [6, 1, 0]
    physics: {mass: 0}
    collision:
      geometry: {polygon: [[0, 0], [3, 0], [3, 3]]}
