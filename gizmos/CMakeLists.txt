file(GLOB gizmo_sources CONFIGURE_DEPENDS *.cpp)
manafield_library(gizmos SOURCES ${gizmo_sources} PUBLIC manafield_core)
