# Builds on its own against an installed fx2dio, and as part of fx2dio's tests.
cmake_minimum_required(VERSION 3.25)
project(fx2dio_examples LANGUAGES CXX)

if(NOT TARGET fx2dio::engine)
  find_package(fx2dio 0.1 REQUIRED)
endif()

add_executable(port_level port_level.cpp)
target_link_libraries(port_level PRIVATE fx2dio::engine)
