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
    visual:
      geometry: {circle: 0.5}
      pose: [0, 0, 0]
      border_thickness: 2
      border_color: [0, 0, 0, 255]
