# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics: {mass: 1, inertia: 0.1}
    collision:
      geometry: {circle: 0.5}
  ground:
    pose: [6, 1, 0]
    physics: {mass: 0}
    collision:
      geometry: {chain: [[5, 1], [1, 0], [-5, 1]]}
  roof:
    pose: [6, 7, 0]
    physics: {mass: 0}
    collision:
      geometry: {chain: [[5, 0], [1, 0.5], [-5, 0]]}
