# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  door:
    pose: [6.5, 4, 0]
    physics: {mass: 1, inertia: 0.1}
    collision:
      pose: [0, 0, 0]
      geometry: {rectangle: [2, 1]}
