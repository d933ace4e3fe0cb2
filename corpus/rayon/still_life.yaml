camera:
  position: [0, 2, 7]
  look_at: [0, 0.7, 0]
  fov: 40

materials:
  - { name: table, type: lambertian, albedo: [0.5, 0.35, 0.2] }
  - { name: apple, type: lambertian, albedo: [0.7, 0.05, 0.05] }

geometry:
  - { type: rectangle, material: table, corner: [-3, 0, 2], u: [6, 0, 0], v: [0, 0, -4] }
  - { type: sphere, material: apple, center: [-1, 0.5, 0.3], radius: 0.5 }
  - { type: sphere, material: apple, center: [1, 0.5, -1.2], radius: 0.5 }
