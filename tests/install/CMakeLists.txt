# A user's project, which tools/check-install builds against the installed tree.
cmake_minimum_required(VERSION 3.18)
project(user C)
find_package(backtrack 0.1 REQUIRED)

add_executable(shared program.c)
target_link_libraries(shared PRIVATE backtrack::backtrack)
add_executable(static program.c)
target_link_libraries(static PRIVATE backtrack::static)
