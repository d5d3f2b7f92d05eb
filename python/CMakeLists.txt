# The wheel: one extension for Python 3.11 and later, and the command. Each holds the library.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

file(GLOB cython_sources CONFIGURE_DEPENDS native/*.pyx native/*.pxi native/*.pxd)
add_custom_command(
  OUTPUT _core.c
  COMMAND Python::Interpreter -m cython --module-name backtrack._core
          ${CMAKE_CURRENT_SOURCE_DIR}/native/_core.pyx -o _core.c
  DEPENDS ${cython_sources}
  VERBATIM)

python_add_library(_core MODULE USE_SABI 3.11 WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/_core.c)
target_include_directories(_core PRIVATE native ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(_core PRIVATE $<LINK_ONLY:backtrack_static>)
target_compile_options(_core PRIVATE -fno-plt)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Another copy of the library in the process must not be confused with this one.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS _core LIBRARY DESTINATION backtrack COMPONENT python)
install(TARGETS backtrack RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
