# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  floor:
    pose: [0, 0, 0]
    physics: {mass: 0}
    collision:
      geometry: {edge: [[1, 1], [11, 1]]}
