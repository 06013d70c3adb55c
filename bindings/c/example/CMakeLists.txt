cmake_minimum_required(VERSION 3.18)
project(soldiers C)

find_package(Tabor REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(soldiers soldiers.c)
target_link_libraries(soldiers PRIVATE Tabor::static SDL2::SDL2)
