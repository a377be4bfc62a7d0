manafield_library(gizmos FOLDER . PUBLIC manafield_core)
# It declares functions that the other files of a batch would already have defined.
set_source_files_properties(kinds.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
