# fx2d: reading=engine
# A turntable and a crate, at rest until crane.inputs.yml drives them.
scene:
  size: [20, 10]
  gravity: [0, -10]
entities:
  floor:
    pose: [10, 0.5, 0]
    physics: {mass: 0, inertia: 0}
    collision: {geometry: {rectangle: [20, 1]}}
  crate:
    pose: [4, 1.5, 0]
    physics: {mass: 2, inertia: 0.33, elasticity: 0}
    collision: {geometry: {rectangle: [1, 1]}}
  jib:
    pose: [10, 6, 0]
    physics: {mass: 1, inertia: 1}
    collision: {geometry: {rectangle: [4, 0.2]}}
joints:
  slew:
    type: revolute
    parent: jib
    child: floor
    anchor: [0, 0]
    control_mode: velocity
    target: 0
    pid: [50, 0, 0]
