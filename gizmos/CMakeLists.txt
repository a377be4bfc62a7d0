manafield_library(gizmos FOLDER . PUBLIC manafield_core)
