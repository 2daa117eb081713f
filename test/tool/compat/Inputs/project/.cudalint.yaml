version: 1

# From CMakeLists.txt:1.
# Without this key, all of the toolkit's are checked.
architectures: [sm_75, sm_80, sm_90a]

# checks: ['-cuda-jit-*']
# include-paths: [include]
# defines: [NDEBUG]
# excludes: [generated]
