- id: auditor-preflight
  name: auditor preflight
  description: Checks that the files which the README and the entry scripts need are tracked.
  entry: auditor preflight
  language: python
  pass_filenames: false
  always_run: true
