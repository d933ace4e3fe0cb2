# fx2d: reading=engine
scene:
  size: [6000, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [5000, 4, 0]
    physics: {mass: 1, inertia: 0.1}
    collision:
      geometry: {circle: 0.5}
