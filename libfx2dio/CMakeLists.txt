find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(valijson REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)

fx2dio_sources(sources src)
add_library(fx2dio STATIC ${sources})
add_library(fx2dio::fx2dio ALIAS fx2dio)
fx2dio_configure(fx2dio)
target_include_directories(fx2dio PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# The private headers, for the engine, the tools and the tests.
add_library(fx2dio_internal INTERFACE)
target_include_directories(fx2dio_internal INTERFACE src)
target_link_libraries(fx2dio_internal INTERFACE fmt::fmt nlohmann_json::nlohmann_json Boost::headers)

target_link_libraries(fx2dio PRIVATE
  $<BUILD_INTERFACE:fx2dio_internal> $<BUILD_INTERFACE:valijson>
  yaml-cpp fmt::fmt Threads::Threads)

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/*.schema.json)
foreach(schema ${schemas})
  get_filename_component(stem ${schema} NAME_WE)
  string(MAKE_C_IDENTIFIER ${stem}_schema name)
  fx2dio_embed(fx2dio ${name} ${schema})
endforeach()
