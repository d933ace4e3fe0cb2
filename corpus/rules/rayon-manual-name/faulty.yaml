camera:
  look_from: [0, 1, 4]

materials:
  - name: red
    type: lambertian

geometry:
  - type: rectangle
    material: red
    u: [1, 0, 0]
    v: [0, 1, 0]
  - type: sphere
    material: red
    center: [0, 1, 0]
