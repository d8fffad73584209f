cmake_minimum_required(VERSION 3.18...3.30)
project(mswp_kernel LANGUAGES CXX)

option(MSWP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

add_library(kernel STATIC
  board/graph.cpp
  board/position.cpp
  count/automaton.cpp
  count/automaton_graph.cpp
  count/counter.cpp
  count/frontier.cpp
  count/order.cpp
  count/packed_graph.cpp
  count/path_counter.cpp
  count/position_count.cpp
  count/problem_counter.cpp
  count/region_table.cpp
  count/variable_order.cpp
  generate/components.cpp
  generate/prover.cpp
  guess/adviser.cpp
  guess/endgame.cpp
  guess/fifty_fifties.cpp
  guess/candidate_list.cpp
  guess/layouts.cpp
  guess/lookahead.cpp
  guess/regions.cpp
  guess/shortlist.cpp
  guess/tiebreak.cpp
  guess/weights.cpp
  play/advice.cpp
  play/dealer.cpp
  play/deduce.cpp
  play/first_cell.cpp
  play/guesser.cpp
  play/player.cpp
  play/playout.cpp
  play/redeal.cpp
  play/series.cpp
  play/win_chances.cpp
  search/cdcl.cpp
  search/encoding.cpp
  search/layout_search.cpp
  search/regions.cpp
)
# Reading these for each file would take a third of the build. A unity build plays 4% slower.
# With precompiled headers, clang 14 rejects <random>.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_precompile_headers(kernel PRIVATE
    <algorithm> <cmath> <functional> <memory> <numeric> <optional> <span> <stdexcept> <vector>)
endif()
target_include_directories(kernel PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

if(NOT MSVC)
  # Fused multiply-adds round differently, and would make guesses depend on the processor.
  target_compile_options(kernel PUBLIC -ffp-contract=off PRIVATE -Wall -Wextra)
endif()
if(MSWP_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(kernel PUBLIC ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  target_compile_definitions(kernel PUBLIC _GLIBCXX_ASSERTIONS)
  target_link_options(kernel PUBLIC ${sanitizers})
endif()

nanobind_add_module(_native NOMINSIZE binding.cpp)
target_link_libraries(_native PRIVATE kernel)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # libc++ brings LLVM's unwinder. If that is loaded ahead of GCC's, OR-Tools crashes.
  target_link_libraries(_native PRIVATE gcc_s)
endif()
install(TARGETS _native LIBRARY DESTINATION mswp/kernel)
