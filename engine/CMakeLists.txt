fx2dio_sources(sources src)
add_library(fx2dio_engine STATIC ${sources})
add_library(fx2dio::engine ALIAS fx2dio_engine)
fx2dio_configure(fx2dio_engine)
target_include_directories(fx2dio_engine
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(fx2dio_engine PUBLIC fx2dio PRIVATE $<BUILD_INTERFACE:fx2dio_internal>)

# Only Highway's headers are used.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
target_include_directories(fx2dio_engine SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})

# The solver says where it wants vectors. Those that the compiler makes of pairs of floats only add
# shuffles, and stall on loads of what was stored in parts.
fx2dio_sources(solver_sources src/solver)
set_source_files_properties(${solver_sources} PROPERTIES COMPILE_OPTIONS
  "-fno-tree-slp-vectorize;$<$<CONFIG:Release>:-O3>")
