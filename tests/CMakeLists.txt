find_package(GTest REQUIRED)
find_package(X11 REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(manafield_tests ${test_sources})
set_source_files_properties(support/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib takes many names
target_compile_definitions(manafield_tests PRIVATE MANAFIELD_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(manafield_tests PRIVATE
  manafield_options manafield_app manafield_lab manafield_api GTest::gmock_main nlohmann_json::nlohmann_json X11::X11)

add_library(mock_gpu MODULE mock_gpu/mock_gpu.cpp)
target_compile_options(mock_gpu PRIVATE -fno-sanitize=all) # it is preloaded into ffmpeg too
target_link_libraries(mock_gpu PRIVATE manafield_options ${CMAKE_DL_LIBS})
add_executable(manafield_host host/host.cpp)
target_include_directories(manafield_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(manafield_host PRIVATE manafield_options ${CMAKE_DL_LIBS})
add_dependencies(manafield_tests manafield manafield_host mock_gpu)

add_executable(manafield_timing timing/library.cpp timing/main.cpp timing/panel.cpp)
target_link_libraries(manafield_timing PRIVATE manafield_options manafield_api manafield_lab manafield_render)

option(MANAFIELD_FUZZ "Build the fuzzer; scripts/sanitize sets the flags that it needs" OFF)
add_library(manafield_fuzz_entry OBJECT fuzz/entry.cpp)
target_link_libraries(manafield_fuzz_entry PRIVATE manafield_options)
if(MANAFIELD_FUZZ)
  add_executable(manafield_fuzz support/readers.cpp)
  target_link_libraries(manafield_fuzz PRIVATE manafield_fuzz_entry manafield_options manafield_lab -fsanitize=fuzzer)
endif()

# A few large groups: each process that uses software GL first spends seconds compiling shaders.
function(manafield_test name filter)
  add_test(NAME ${name} COMMAND manafield_tests --gtest_filter=${filter} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 2400
    ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=4.3;MESA_GLSL_VERSION_OVERRIDE=430;${ARGN}") # nothing newer may be relied on
endfunction()

manafield_test(units "*-*/cpu_*:*/gpu_*:*/reference:Gpu*:Cli*:Window*")
manafield_test(reference_engine "*/reference")
manafield_test(cpu_engine "*/cpu_*")
manafield_test(gpu_engine "*/gpu_*:Gpu*")
# Zink compiles through SPIR-V, and so is a second opinion on the shaders. On a software device it would
# compile uniforms' values in, and Mesa 22.3 then sometimes runs a shader with stale ones.
manafield_test(gpu_engine_on_zink "*/gpu_*:Gpu*" GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 ZINK_INLINE_UNIFORMS=false)
manafield_test(command_line "Cli*")
manafield_test(window "Window*")
