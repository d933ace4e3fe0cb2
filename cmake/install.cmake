# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/fx2dio)
set_target_properties(fx2dio_engine PROPERTIES EXPORT_NAME engine)
install(TARGETS fx2dio fx2dio_engine EXPORT fx2dio-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT fx2dio-targets NAMESPACE fx2dio:: DESTINATION ${package_dir})
install(DIRECTORY libfx2dio/include/ engine/include/ TYPE INCLUDE)
configure_package_config_file(cmake/fx2dio-config.cmake.in fx2dio-config.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(fx2dio-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fx2dio-config.cmake
              ${PROJECT_BINARY_DIR}/fx2dio-config-version.cmake DESTINATION ${package_dir})

install(DIRECTORY schemas corpus/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/fx2dio)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# Each program writes its own manual page and completions, from its table of options.
get_property(programs GLOBAL PROPERTY FX2DIO_PROGRAMS)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
foreach(program ${programs})
  add_custom_command(OUTPUT ${generated}/${program}.1.gz
    BYPRODUCTS ${generated}/${program}.bash ${generated}/_${program}
    COMMAND ${program} --generate bash > ${program}.bash
    COMMAND ${program} --generate zsh > _${program}
    COMMAND ${program} --generate man > ${program}.1
    COMMAND gzip -9nf ${program}.1
    DEPENDS ${program} WORKING_DIRECTORY ${generated} VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${generated}/${program}.1.gz)
  install(TARGETS ${program})
  install(FILES ${generated}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${generated}/_${program} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The fx2dio maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
      "Translates between Fx2D, R.U.B.E and DemiEngine levels, says exactly what\n"
      "changed, and simulates both to show that they behave alike. Holds the five\n"
      "programs, the schemas, and the C++ libraries with their CMake package.")
  string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libyaml-cpp-dev, libfmt-dev")
  include(CPack)
endif()
