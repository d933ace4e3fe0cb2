find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

fx2dio_sources(sources support)
add_library(fx2dio_test_support STATIC ${sources})
fx2dio_configure(fx2dio_test_support)
target_include_directories(fx2dio_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(fx2dio_test_support PRIVATE
  FX2DIO_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FX2DIO_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(fx2dio_test_support PUBLIC fx2dio_engine fx2dio_internal GTest::gtest)

# Compiled in every build, so that it is checked; fuzz/CMakeLists.txt makes programs of it.
add_library(fx2dio_fuzz_entry OBJECT fuzz/reader.cpp)
fx2dio_configure(fx2dio_fuzz_entry)
target_link_libraries(fx2dio_fuzz_entry PRIVATE fx2dio_test_support)

# Each folder of *_test.cpp files is one test program: unit/document/ becomes test_unit_document.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM tests REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder ${folders})
  string(MAKE_C_IDENTIFIER test_${folder} program)
  fx2dio_sources(sources ${folder})
  add_executable(${program} ${sources})
  fx2dio_configure(${program})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE fx2dio_test_support GTest::gmock GTest::gtest_main)
  # Optimising the tests' own code takes longer than it saves. One test watches the optimiser.
  if(NOT folder STREQUAL "unit/document")
    target_compile_options(${program} PRIVATE -O0)
  endif()
  if(folder MATCHES "^cli")
    add_dependencies(${program} fx2dio_tools)
  elseif(folder MATCHES "^property")
    target_link_libraries(${program} PRIVATE rapidcheck)
  endif()
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

# Each file in benchmark/ is one program; a .cmake file of the same name adds its peers.
if(FX2DIO_BENCHMARKS)
  find_package(benchmark REQUIRED)
  file(GLOB benchmarks CONFIGURE_DEPENDS benchmark/*.cpp)
  foreach(source ${benchmarks})
    get_filename_component(program ${source} NAME_WE)
    add_executable(${program} ${source})
    fx2dio_configure(${program})
    target_link_libraries(${program} PRIVATE fx2dio_test_support benchmark::benchmark yaml-cpp)
    include(benchmark/${program}.cmake OPTIONAL)
  endforeach()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
fx2dio_configure(port_level)
add_test(NAME Example.PortsALevel
         COMMAND port_level ${PROJECT_SOURCE_DIR}/corpus/samples/crates.json crates.yml)
