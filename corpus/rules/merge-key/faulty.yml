# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ball:
    pose: [6, 4, 0]
    physics: &wood {mass: 2, inertia: 0.1, elasticity: 0.3}
    collision:
      geometry: {circle: 0.5}
  crate:
    pose: [3, 4, 0]
    physics:
      <<: *wood
      mass: 5  # heavier
    collision:
      geometry: {circle: 0.5}
