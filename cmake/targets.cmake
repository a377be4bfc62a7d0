add_library(manafield_options INTERFACE)
target_include_directories(manafield_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_compile_options(manafield_options INTERFACE
  -fno-math-errno      # lets sqrt be one instruction
  -ffp-contract=fast)  # the shared formulas rely on the compiler for fused multiply-adds
if(PROJECT_IS_TOP_LEVEL)
  target_compile_options(manafield_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wimplicit-fallthrough -Werror
    $<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual>)
else() # a game's debug build still wants a fast field, and its compiler may warn of other things
  target_compile_options(manafield_options INTERFACE -O3 -w)
endif()

# Sets a variable to the .cpp files under a folder, but for those that match a pattern.
function(manafield_sources variable folder)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(ARGN)
    list(FILTER sources EXCLUDE REGEX ${ARGN})
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# manafield_library(NAME [SHARED] FOLDER folder [EXCEPT pattern] [PUBLIC libraries...] [PRIVATE libraries...])
function(manafield_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SHARED "FOLDER;EXCEPT" "PUBLIC;PRIVATE")
  manafield_sources(sources ${arg_FOLDER} ${arg_EXCEPT})
  if(arg_SHARED)
    add_library(manafield_${name} SHARED ${sources})
  else()
    add_library(manafield_${name} STATIC ${sources})
  endif()
  target_link_libraries(manafield_${name} PUBLIC ${arg_PUBLIC} PRIVATE manafield_options ${arg_PRIVATE})
endfunction()

# Defines a function of core/embedded.hpp that returns the folder's files that match the patterns.
function(manafield_embed target function folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${files}" -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
