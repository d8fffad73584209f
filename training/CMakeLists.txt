cmake_minimum_required(VERSION 3.18...3.30)
project(mswp_training LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
add_subdirectory(../mswp/kernel kernel EXCLUDE_FROM_ALL)
nanobind_add_module(_selfplay NOMINSIZE NOSTRIP NB_DOMAIN training binding.cpp)
target_link_libraries(_selfplay PRIVATE kernel)
