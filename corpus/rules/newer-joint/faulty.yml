scene:
  size: [12, 8]
  gravity: [0, -10]
entities:
  post:
    pose: [6, 4, 0]
    physics: {mass: 0}
    collision:
      geometry: {circle: 0.1}
  arm:
    pose: [7, 4, 0]
    physics: {mass: 1, inertia: 0.1}
    collision:
      geometry: {rectangle: [1, 0.2]}
joints:
  tether:
    type: rope
    parent: post
    child: arm
    control_mode: effort
