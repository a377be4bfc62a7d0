find_package(GTest REQUIRED)
find_package(X11 REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(manafield_tests ${test_sources})
target_compile_definitions(manafield_tests PRIVATE MANAFIELD_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(manafield_tests PRIVATE
  manafield_options manafield_app manafield_lab manafield_api GTest::gmock_main nlohmann_json::nlohmann_json X11::X11)
add_dependencies(manafield_tests manafield)

add_executable(manafield_timing timing/library.cpp)
target_link_libraries(manafield_timing PRIVATE manafield_options manafield_api)

# A few large groups: each process that uses software GL first spends seconds compiling shaders.
function(manafield_test name filter)
  add_test(NAME ${name} COMMAND manafield_tests --gtest_filter=${filter} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()

manafield_test(units "*-*/cpu_*:*/gpu_*:*/reference:Gpu*:Cli*:Window*")
manafield_test(reference_engine "*/reference")
manafield_test(cpu_engine "*/cpu_*")
manafield_test(gpu_engine "*/gpu_*:Gpu*")
manafield_test(command_line "Cli*")
manafield_test(window "Window*")
