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
