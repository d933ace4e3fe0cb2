# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  floor:
    pose: [6, 1, 0]
    physics: {mass: 1}
    collision:
      geometry: {edge: [[-5, 0], [5, 0]]}
