# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [2, 4, 0]
    physics: {mass: 1, inertia: 0.1}
    collision:
      geometry: {circle: 0.5}
  rim:
    pose: [-1, 1, 0]
    physics: {mass: 0}
    collision:
      geometry: {circle: 0.5}
