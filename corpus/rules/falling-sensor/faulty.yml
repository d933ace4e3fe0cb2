# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  goal:
    pose: [6, 4, 0]
    physics: {mass: 1, inertia: 0, sensor: true}
    collision:
      geometry: {circle: 0.5}
