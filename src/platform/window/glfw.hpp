#pragma once

#define GLFW_INCLUDE_NONE // glad declares GL
#include <GLFW/glfw3.h>
