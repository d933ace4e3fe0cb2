# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics: {mass: 0.1, inertia: 0.1}
    collision:
      geometry: {circle: 0.5}
  boulder:
    pose: [6, 3, 0]
    physics: {mass: 5000, inertia: 600}
    collision:
      geometry: {circle: 0.5}
