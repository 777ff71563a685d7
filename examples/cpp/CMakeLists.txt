cmake_minimum_required(VERSION 3.16)
project(TinyGame LANGUAGES CXX)

find_package(Playbench 0.1 REQUIRED)

add_executable(tiny_game main.cpp)
# Playbench::bundle is enough for a game that only reads content.
target_link_libraries(tiny_game PRIVATE Playbench::simulation)
