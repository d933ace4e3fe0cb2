# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ramp:
    pose: [8, 2, 0]
    physics: {mass: 0}
    collision:
      geometry: {polygon: [[-2, -1], [1, -1], [1, 2]]}
