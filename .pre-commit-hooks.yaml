- id: outscope-lint
  name: outscope lint
  description: Flag sentences whose quantifier scope can be read in two ways.
  entry: outscope lint
  language: python
  types: [markdown]
  require_serial: true
