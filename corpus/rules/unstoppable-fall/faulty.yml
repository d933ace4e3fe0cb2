# fx2d: reading=engine
scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  ground:
    pose: [6, 1, 0]
    physics: {external_forces_enabled: false}
    collision:
      geometry: {rectangle: [12, 1]}
