# fx2d: reading=portable
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 45]
    physics: {mass: 1, inertia: 0.1}
    collision:
      geometry: {circle: 0.5}
