# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics: {mass: 1}  # fx2d-lint: ignore no-inertia
    collision:
      geometry: {circle: 0.5}
