# What `make install` copies, and how `make deb` packs it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
add_custom_target(installable DEPENDS backtrack backtrack_static backtrack_shared)

# The commands.
install(TARGETS backtrack)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(TARGET backtrack-mpi)
  add_dependencies(installable backtrack-mpi)
  install(TARGETS backtrack-mpi COMPONENT mpi)
  file(WRITE ${staged}/backtrack-mpi.1 ".so man1/backtrack.1\n")
  install(FILES ${staged}/backtrack-mpi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT mpi)
endif()

# The man page and the completions. Writing them runs a program, which a cross build may not.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(GLOB manual_sources CONFIGURE_DEPENDS cli/manual/*.c)
  add_executable(write-manual ${manual_sources})
  target_link_libraries(write-manual PRIVATE backtrack_front_end)
  function(bkt_install_manual kind name folder)
    add_custom_command(OUTPUT ${staged}/${name} DEPENDS write-manual
                       COMMAND write-manual ${kind} ${staged}/${name})
    add_custom_target(manual_${kind} ALL DEPENDS ${staged}/${name})
    add_dependencies(installable manual_${kind})
    install(FILES ${staged}/${name} DESTINATION ${folder})
  endfunction()
  bkt_install_manual(man backtrack.1 ${CMAKE_INSTALL_MANDIR}/man1)
  bkt_install_manual(bash backtrack ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  bkt_install_manual(zsh _backtrack ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  bkt_install_manual(fish backtrack.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

# The library. Its dependencies are named as plain flags, which only static linking reads, so a
# user of the shared library needs none of their development files.
set(private_libraries ${DEPENDENCIES_STATIC_LDFLAGS} -lcsv -lm -pthread)
list(REVERSE private_libraries)
list(REMOVE_DUPLICATES private_libraries)
list(REVERSE private_libraries)
target_link_libraries(backtrack_static INTERFACE "$<INSTALL_INTERFACE:${private_libraries}>")
set_target_properties(backtrack_shared PROPERTIES EXPORT_NAME backtrack)
set_target_properties(backtrack_static PROPERTIES EXPORT_NAME static)
install(TARGETS backtrack_shared backtrack_static EXPORT backtrack
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)
install(EXPORT backtrack NAMESPACE backtrack:: FILE backtrackConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(${staged}/backtrackConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${staged}/backtrackConfigVersion.cmake DESTINATION ${package_folder})

# The prefix is known only while installing, so the pkg-config file is filled in then.
list(JOIN private_libraries " " private_libraries)
install(CODE "
  get_filename_component(libdir [[${CMAKE_INSTALL_LIBDIR}]] ABSOLUTE BASE_DIR /prefix)
  get_filename_component(includedir [[${CMAKE_INSTALL_INCLUDEDIR}]] ABSOLUTE BASE_DIR /prefix)
  string(REGEX REPLACE ^/prefix [[\${prefix}]] libdir \"\${libdir}\")
  string(REGEX REPLACE ^/prefix [[\${prefix}]] includedir \"\${includedir}\")
  set(PROJECT_DESCRIPTION [[${PROJECT_DESCRIPTION}]])
  set(PROJECT_VERSION ${PROJECT_VERSION})
  set(private_libraries [[${private_libraries}]])
  configure_file([[${CMAKE_CURRENT_LIST_DIR}/backtrack.pc.in]] [[${staged}/backtrack.pc]] @ONLY)")
install(FILES ${staged}/backtrack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Debian packages. backtrack-mpi has its own, so that only its users need MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The backtrack maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME backtrack)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The command, the C library and its headers, and the manual.")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS
    "libgmp-dev, libutf8proc-dev, libcsv-dev, libjansson-dev, libpng-dev, libxxhash-dev")
set(CPACK_DEBIAN_MPI_PACKAGE_NAME backtrack-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The command that spreads one search over MPI ranks.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "backtrack (= ${PROJECT_VERSION})")
if(MPI_C_LIB_NAMES MATCHES mpich)
  set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS mpich)
else()
  set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS openmpi-bin)
endif()
include(CPack)
