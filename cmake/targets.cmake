add_library(manafield_options INTERFACE)
target_include_directories(manafield_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_compile_options(manafield_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
  -Woverloaded-virtual -Wimplicit-fallthrough -Werror
  -fno-math-errno      # lets sqrt be one instruction
  -ffp-contract=fast)  # the shared formulas rely on the compiler for fused multiply-adds

# manafield_library(NAME FOLDER folder [PUBLIC libraries...] [PRIVATE libraries...])
function(manafield_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDER}/*.cpp)
  add_library(manafield_${name} STATIC ${sources})
  target_link_libraries(manafield_${name} PUBLIC ${arg_PUBLIC} PRIVATE manafield_options ${arg_PRIVATE})
endfunction()

# Defines a function of core/embedded.hpp that returns the files, named by their paths under the folder.
function(manafield_embed target function folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
