find_package(box2d 2.4 REQUIRED)
target_link_libraries(solver PRIVATE box2d::box2d)
