# fx2d: reading=portable
scene:
  size: [40, 61]
  gravity: [0, -10]

entities:
  sun:  # a picture
    pose: [26, 55, 0]
    physics:
      mass: 0
    visual:
      geometry:
        rectangle: [2, 2]
      texture: art/sun.png
      border_color: [0, 0, 0, 0]
      border_thickness: 0
    fx2dio: '{"of":1,"role":"image","sum":"aPnyRbCSAFmfUPAnWaiT","source":{"name":"sun","file":"art/sun.png","pose":[4,8,0],"height":2,"corners":[[3,7],[5,7],[5,9],[3,9]],"opacity":0.8,"render_order":-1}}'

  ground:
    pose: [13.5, 45.75, 0]
    physics:
      mass: 0
      gravity_scale: 0
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        polygon: [[-2.5, -0.75], [2.5, -0.75], [2.5, 0.25], [-2.5, 1.25]]
      texture: [110, 125, 110, 255]
    collision:
      geometry:
        polygon: [[-2.5, -0.75], [2.5, -0.75], [2.5, 0.25], [-2.5, 1.25]]
    fx2dio: '{"of":0,"sum":"a-l0NbK-vkmhVrOnV2icolKK4pulny","frame":[-6.5,-0.25,0],"others":[4,0,0],"source":{"pose":[-2,-1,0]},"colliders":[{"name":"left","shape":{"polygon":[[[-9,-1],[-4,-1],[-4,0],[-9,1]],0]}},{"name":"right","properties":[["sound",{"string":"stone"}]],"shape":{"polygon":[[[6,-1],[9,-1],[9,2],[6,0]],0]}},{"name":"road","shape":{"chain":[[[-4,0],[0,0],[3,0.25],[6,0]]]}}],"held":[1,1,3]}'

  ground_piece:  # part of body "ground"
    pose: [27.5, 46, 0]
    physics:
      mass: 0
      gravity_scale: 0
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        polygon: [[-1.5, -1], [1.5, -1], [1.5, 2], [-1.5, 0]]
      texture: [110, 125, 110, 255]
    collision:
      geometry:
        polygon: [[-1.5, -1], [1.5, -1], [1.5, 2], [-1.5, 0]]
    fx2dio: '{"of":0,"role":"piece","part":1,"sum":"aJTO5bk7eRmhVrOnVUs5olCbMpulny","frame":[7.5,0,0],"covers":[1]}'

  ground_piece_2:  # part of body "ground"
    pose: [18.0225, 46, 0]
    physics:
      mass: 0
      gravity_scale: 0
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        polygon: [[-2.0225, -0.0075], [1.9775, -0.0075], [2.0675, 0.0075], [-2.0225, 0.0075]]
      texture: [110, 125, 110, 255]
    collision:
      geometry:
        polygon: [[-2.0225, -0.0075], [1.9775, -0.0075], [2.0675, 0.0075], [-2.0225, 0.0075]]
    fx2dio: '{"of":0,"role":"piece","part":2,"sum":"azPIZbOKMemhVrOnVFRrolsOqpulny","frame":[-1.9775,0,0],"covers":[2]}'

  ground_piece_3:  # part of body "ground"
    pose: [21.48871, 46.124058, 0]
    physics:
      mass: 0
      gravity_scale: 0
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        polygon: [[-1.579023, -0.12405925], [-1.4880881, -0.13153334], [1.556445, 0.12217775], [1.5106661, 0.13341485]]
      texture: [110, 125, 110, 255]
    collision:
      geometry:
        polygon: [[-1.579023, -0.12405925], [-1.4880881, -0.13153334], [1.556445, 0.12217775], [1.5106661, 0.13341485]]
    fx2dio: '{"of":0,"role":"piece","part":3,"sum":"aJauXbWVjfmhVrOnVwMYollYLpulny","frame":[1.488711,0.12405925,0],"covers":[2]}'

  ground_piece_4:  # part of body "ground"
    pose: [24.488867, 46.125927, 0]
    physics:
      mass: 0
      gravity_scale: 0
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        polygon: [[-1.5340227, 0.120309226], [1.5105104, -0.13340187], [1.5117562, -0.11845368], [-1.4882438, 0.13154632]]
      texture: [110, 125, 110, 255]
    collision:
      geometry:
        polygon: [[-1.5340227, 0.120309226], [1.5105104, -0.13340187], [1.5117562, -0.11845368], [-1.4882438, 0.13154632]]
    fx2dio: '{"of":0,"role":"piece","part":4,"sum":"aVTYxbiyzzmhVrOnVxbXolmmApulny","frame":[4.488867,0.12592778,0],"covers":[2]}'

  crate:
    pose: [24, 50, 0]
    physics:
      mass: 1
      inertia: 0.16666667
      elasticity: 0
      static_friction: 0.3
      dynamic_friction: 0.3
    visual:
      geometry:
        rectangle: [1, 1]
      texture: art/crate.png
      border_color: [0, 0, 0, 0]
      border_thickness: 0
    collision:
      geometry:
        rectangle: [1, 1]
    fx2dio: '{"of":1,"sum":"aFxVWbw13sd14s0eY0nqgQ_vNmJGdHnVRdOolFk_pprG5","colliders":[{"shape":{"box":[0.5,-0.5]},"static_friction":0.6,"friction":0.6,"density":1}],"images":[{"of":0,"source":{"name":"planks","file":"art/crate.png","body":1,"height":1,"corners":[[-0.5,-0.5],[0.5,-0.5],[0.5,0.5],[-0.5,0.5]]}}]}'

  cart:
    pose: [19, 47.5, 0]
    physics:
      mass: 1.8376349
      inertia: 0.4841553
      elasticity: 0
      static_friction: 0.3
      dynamic_friction: 0.3
    visual:
      geometry:
        polygon: [[1.0199625, -0.14891763], [0.9700458, 0.34858444], [-1.0199625, 0.14891763], [-0.9700458, -0.34858444]]
      texture: [215, 150, 100, 255]
    collision:
      geometry:
        polygon: [[1.0199625, -0.14891763], [0.9700458, 0.34858444], [-1.0199625, 0.14891763], [-0.9700458, -0.34858444]]
    fx2dio: '{"of":2,"sum":"aR-iHbZCqDd14s0e1g42gVazQmgDwAnVA03olrodpprG5","frame":[0,0,-0.1],"others":[1,1,0],"source":{"properties":[["lives",{"int":3}],["tint",{"color":[9,8,7,255]}],["player",{"bool":true}]],"pose":[-3,0.5,0.1],"mass":3,"center":[0.3,0.25],"inertia":1.7425000000000002},"colliders":[{"name":"bed","shape":{"box":[1,-0.25]},"static_friction":0.6,"friction":0.6,"density":2,"filter":[2,65535,-1]},{"name":"cab","shape":{"circle":[0.4,[0.9,0.75]]},"density":2,"filter":[2,65535,-1]}]}'

  cart_piece:  # part of body "cart"
    pose: [19.82063, 48.3361, 0]
    physics:
      mass: 1.0025707
      inertia: 0.2761504
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        circle: 0.4
      texture: [215, 150, 100, 255]
    collision:
      geometry:
        circle: 0.4
    fx2dio: '{"of":2,"role":"piece","part":1,"sum":"aroDvb35mhd14s0eY003gS5dPmgDwAnnxSQoJq7Ppulny","frame":[0.9,0.75,-0.1],"covers":[1]}'

  wheel:
    pose: [18.25, 46.75, 0]
    physics:
      mass: 0.5
      inertia: 0.04
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        circle: 0.4
      texture: [215, 150, 100, 255]
    collision:
      geometry:
        circle: 0.4
    fx2dio: '{"of":3,"sum":"a-ek9bTyazd14s0eWnhEgLNw4mgDwAnnxSQoJq7Ppulny","colliders":[{"density":1,"filter":[1,65535,-1]}]}'

  wheel_2:
    pose: [19.75, 46.75, 0]
    physics:
      mass: 0.5
      inertia: 0.04
      elasticity: 0
      static_friction: 0.6
      dynamic_friction: 0.6
    visual:
      geometry:
        circle: 0.4
      texture: [215, 150, 100, 255]
    collision:
      geometry:
        circle: 0.4
    fx2dio: '{"of":4,"sum":"amuoBbVtjCd14s0eWnhEgLNw4mgDwAnnxSQoJq7Ppulny","source":{"name":"wheel"},"colliders":[{"density":1,"filter":[1,65535,-1]}]}'

  rear_axle_carriage:  # for wheel joint "rear axle"
    pose: [19, 47.5, 0]
    physics:
      mass: 0.15979433
      inertia: 0.06602118
    fx2dio: '{"of":0,"role":"link","part":1,"sum":"a54WQbZCqDd14s0eR6jagNGit"}'

joints:
  cart_piece_mount:  # part of body "cart"
    type: prismatic
    parent: cart
    child: cart_piece
    axis: [0.7004716, 0.7136803]
    position_min: 0
    position_max: 0
    control_mode: effort
    fx2dio: '{"of":2,"role":"piece","part":2,"sum":"ak_Emu7S8Nw2Ny-xJyBd"}'

  rear_axle_2:  # for wheel joint "rear axle"
    type: prismatic
    parent: cart
    child: rear_axle_carriage
    axis: [-0.099833414, 0.9950042]
    control_mode: position
    target: 1.4733982e-09
    pid: [206.78331, 0, 14.718923]
    fx2dio: '{"of":0,"role":"link","part":2,"sum":"aQdcFubtUmwaa0by91-O"}'

  rear_axle_3:  # for wheel joint "rear axle"
    type: revolute
    parent: rear_axle_carriage
    child: wheel
    anchor: [-0.75, -0.75]
    control_mode: effort
    fx2dio: '{"of":0,"role":"link","part":3,"sum":"aA7E6uLIOhvIN2V"}'

  rear_axle:  # for wheel joint "rear axle"
    type: revolute
    parent: cart
    child: wheel
    anchor: [1.0e+30, 1.0e+30]
    control_mode: velocity
    target: -5
    max_effort: 20
    pid: [31.035875, 0, 0]
    fx2dio: '{"of":0,"sum":"aOo_yup1jawAMwKyznfd","others":[1,2,0],"source":{"name":"rear axle","kind":{"wheel":[[0,1],[4,0.7],[true,-5,20]]},"a":2,"b":3,"anchor_a":[-0.82112819,-0.67137806],"servo":null}}'

  front_axle:
    type: revolute
    parent: cart
    child: wheel_2
    anchor: [0.75, -0.75]
    control_mode: effort
    fx2dio: '{"of":1,"sum":"as7Nmu1RN4v3l3g","source":{"name":"front axle","properties":[["breaks at",{"float":900}]],"a":2,"b":4,"anchor_a":[0.67137806,-0.82112819]}}'

  wheel_misses_wheel_2:  # keeps the two from colliding
    type: revolute
    parent: wheel
    child: wheel_2
    anchor: [1.0e+30, 1.0e+30]
    control_mode: effort
    fx2dio: '{"role":"filter","sum":"ae9hGuTjJTwAMwK"}'

  wheel_2_misses_cart_piece:  # keeps the two from colliding
    type: revolute
    parent: wheel_2
    child: cart_piece
    anchor: [1.0e+30, 1.0e+30]
    control_mode: effort
    fx2dio: '{"role":"filter","sum":"aHhYHuIt7HwAMwK"}'

  wheel_misses_cart_piece:  # keeps the two from colliding
    type: revolute
    parent: wheel
    child: cart_piece
    anchor: [1.0e+30, 1.0e+30]
    control_mode: effort
    fx2dio: '{"role":"filter","sum":"aCeBxug66GwAMwK"}'

# What fx2d-convert needs to convert this file back.
fx2dio: '{"version":1,"for":"fx2d","offset":[22,47],"assets":".","count":[5,2,2],"helpers":3,"scene":{"sum":"hyTVh","source":{"properties":[["par time",{"float":42.5}],["start",{"vec2":[-3,1]}]],"bit_names":["world","cart"],"velocity_iterations":10,"position_iterations":4}}}'
