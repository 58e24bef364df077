cmake_minimum_required(VERSION 4.4)
project(Sonde VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Sonde needs GCC 16 or newer. ./sonde and ./check provide it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
set(CMAKE_LINKER_TYPE LLD)  # mold 2.40 cannot read the linker scripts of GCC 16.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")  # The numeric code in core/ raises this.

# AVX2 is the floor; MKL and oneDNN choose wider instructions at run time.
add_compile_options(-march=x86-64-v3 -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)
add_link_options(LINKER:--as-needed)
add_compile_definitions(SONDE_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(GDAL CONFIG REQUIRED)
find_package(HighFive REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PDAL REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Gui Widgets OpenGLWidgets Test)
find_package(SQLiteCpp REQUIRED)
find_package(TBB REQUIRED)
find_package(TIFF REQUIRED)
find_package(Torch REQUIRED)
find_package(VTK REQUIRED COMPONENTS FiltersCore FiltersSources GUISupportQt InteractionStyle RenderingAnnotation
                                     RenderingFreeType RenderingOpenGL2 RenderingVolumeOpenGL2)
find_library(LASZIP laszip REQUIRED)
find_library(LAZPERF lazperf REQUIRED)
find_library(OPENMP omp REQUIRED)  # The one that LibTorch runs on.
find_library(PDAL_E57_READER pdal_plugin_reader_e57 REQUIRED)
find_library(MKL_RUNTIME mkl_rt REQUIRED)
find_library(XXHASH xxhash REQUIRED)

function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

set(common_headers <algorithm> <filesystem> <format> <functional> <map> <random> <ranges> <Eigen/Core>
                   <nlohmann/json.hpp>)

sources_in(files core)
add_library(sonde_core SHARED ${files})
target_compile_options(sonde_core PRIVATE -O2 -fvect-cost-model=dynamic -fno-math-errno -fno-trapping-math
                                          -fcx-limited-range -fno-semantic-interposition)
target_precompile_headers(sonde_core PRIVATE ${common_headers})
target_link_libraries(sonde_core
  PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE GDAL::GDAL HighFive::HighFive SQLiteCpp TBB::tbb TIFF::TIFF ${PDAL_LIBRARIES} ${LASZIP} ${LAZPERF}
          ${MKL_RUNTIME} ${XXHASH})
set_source_files_properties(core/outliers/formats/pdal_files.cpp
                            PROPERTIES COMPILE_DEFINITIONS PDAL_E57_READER="${PDAL_E57_READER}")

# Loaded on first use, so that starting never waits for LibTorch.
sources_in(files models)
add_library(sonde_models MODULE ${files})
target_precompile_headers(sonde_models PRIVATE ${common_headers} <torch/nn/module.h>)
target_link_libraries(sonde_models PRIVATE sonde_core torch ${MKL_RUNTIME} ${OPENMP})

sources_in(files views/paint)
add_library(sonde_paint STATIC ${files})
target_precompile_headers(sonde_paint PRIVATE ${common_headers} <QPainter>)
target_link_libraries(sonde_paint PUBLIC sonde_core Qt6::Gui)

sources_in(files app/operations)
add_library(sonde_operations STATIC ${files})
target_precompile_headers(sonde_operations REUSE_FROM sonde_paint)
target_link_libraries(sonde_operations PUBLIC sonde_paint PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(sonde_operations sonde_models)

sources_in(files app/cli)
add_executable(sonde ${files})
target_link_libraries(sonde PRIVATE sonde_operations CLI11::CLI11 indicators::indicators)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/sonde)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/models ${PROJECT_BINARY_DIR}/share/sonde/models SYMBOLIC)

set(widget_headers ${common_headers} <QBoxLayout> <QLabel> <QPainter> <QWidget>)

sources_in(files views/canvas views/lining views/outliers views/panels views/pipes views/review views/scene)
add_library(sonde_views STATIC ${files})
target_precompile_headers(sonde_views PRIVATE ${widget_headers})
target_link_libraries(sonde_views PUBLIC sonde_paint Qt6::Widgets PRIVATE ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS sonde_views MODULES ${VTK_LIBRARIES})

sources_in(files app/gui)
list(FILTER files EXCLUDE REGEX /main.cpp$)
add_library(sonde_window STATIC ${files})
target_precompile_headers(sonde_window PRIVATE ${widget_headers})
target_link_libraries(sonde_window PUBLIC sonde_views sonde_operations)
set_target_properties(sonde_views sonde_window PROPERTIES AUTOMOC ON)

add_executable(sonde-gui app/gui/main.cpp)
target_link_libraries(sonde-gui PRIVATE sonde_window)
add_custom_target(programs DEPENDS sonde sonde-gui)

enable_testing()
sources_in(files tests/support)
add_library(sonde_testing STATIC ${files})
target_compile_definitions(sonde_testing PUBLIC SONDE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_precompile_headers(sonde_testing PRIVATE ${widget_headers} <QTest>)
target_link_libraries(sonde_testing PUBLIC sonde_window Qt6::Test GDAL::GDAL)
add_dependencies(sonde_testing sonde)

file(GLOB programs CONFIGURE_DEPENDS tests/*/*_test.cpp tests/bench/*.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  if(source MATCHES _test.cpp$)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    add_test(NAME ${name} COMMAND ${name})
  else()
    set(name bench_${name})
    add_executable(${name} ${source})
  endif()
  target_precompile_headers(${name} REUSE_FROM sonde_testing)
  target_link_libraries(${name} PRIVATE sonde_testing)
endforeach()
find_program(PDAL_PROGRAM pdal REQUIRED)
target_compile_definitions(bench_cloud_speed PRIVATE PDAL_PROGRAM="${PDAL_PROGRAM}")
# Windows on one display would take the keyboard from each other, and networks use every core.
set_tests_properties(cloud_tools_test command_line_test lining_model_test lining_tools_test outliers_model_test
                     pipe_tools_test pipes_model_test window_test PROPERTIES RUN_SERIAL ON)
