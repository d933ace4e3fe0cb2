# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics:
      inertia: 0.1
    mass: 2
