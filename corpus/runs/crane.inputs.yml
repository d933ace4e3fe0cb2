version: 1
inputs:
  - {step: 0, body: crate, force: [4, 0], steps: 30}
  - {step: 45, body: crate, impulse: [2, 0]}
  - {step: 30, joint: slew, target: 2}
