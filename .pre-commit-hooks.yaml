- id: fx2d-lint
  name: fx2d-lint
  description: Find what physics engines refuse, drop or misread in Fx2D, R.U.B.E and other levels.
  entry: fx2d-lint --skip-unrelated
  language: system
  types_or: [json, yaml]
  require_serial: true
