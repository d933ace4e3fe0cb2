camera:
  position: [0, 1, 4]

materials:
  - name: red
    type: lambertian

geometry:
  - type: rectangle
    material: red
    u: [1, 0, 0]
    v: [0, 1, 0]
  - type: obj
    material: red
    file: teapot.obj
