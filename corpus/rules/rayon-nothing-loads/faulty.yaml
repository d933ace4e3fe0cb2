camera:
  position: [0, 1, 4]

materials:
  - name: red
    type: lambertian
