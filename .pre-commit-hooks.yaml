- &hook
  id: cudalint
  name: cudalint
  description: Checks CUDA code on every GPU architecture. Builds itself on first use.
  entry: cudalint --with-includers
  language: python
  additional_dependencies: ['cuda-toolkit[cccl,crt,cudart,nvcc,nvjitlink,nvrtc,nvvm]==13.0.*']
  files: (?i)\.(cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp|tpp|ptx|py|ipynb)$
  # The folders that a run over the repository skips.
  exclude: |
    (?x)(^|/)(
      (?i:third[-_]?party|3rd_?party|vendor(ed)?|extern(al)?|_deps|node_modules|(site|dist)-packages)
      |build|CMakeFiles|\.[^/]+
    )/
  # One run uses all cores, and reports a header's fault once.
  require_serial: true

- <<: *hook
  id: cudalint-fix
  name: cudalint --fix
  description: As cudalint, and applies the safe fixes.
  entry: cudalint --with-includers --fix

- <<: *hook
  id: cudalint-system
  description: As cudalint, with the program that is on PATH.
  language: system
  additional_dependencies: []

- <<: *hook
  id: cudalint-system-fix
  name: cudalint --fix
  description: As cudalint-fix, with the program that is on PATH.
  entry: cudalint --with-includers --fix
  language: system
  additional_dependencies: []
