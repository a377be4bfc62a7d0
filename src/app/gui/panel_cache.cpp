#include "app/gui/panel_cache.hpp"

#include "app/gui/gui_versions.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

namespace manafield::app {

namespace {

/// As GL counts pixels: left, bottom, right, top.
std::vector<glm::ivec4> panelRectangles(ImVec2 scale, int height) {
    std::vector<glm::ivec4> rectangles;
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
        if (window->Active && window->RootWindow == window &&
            std::string_view(window->Name).starts_with(PanelCache::prefix)) {
            const ImRect box = window->Rect();
            rectangles.emplace_back(box.Min.x * scale.x, height - static_cast<int>(box.Max.y * scale.y),
                                    box.Max.x * scale.x, height - static_cast<int>(box.Min.y * scale.y));
        }
    return rectangles;
}

void copyPixels(const std::vector<glm::ivec4>& rectangles) {
    for (const glm::ivec4 box : rectangles)
        glBlitFramebuffer(box.x, box.y, box.z, box.w, box.x, box.y, box.z, box.w, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace

void PanelCache::render(ImDrawData& data, bool inUse) {
    const glm::ivec2 size(data.DisplaySize.x * data.FramebufferScale.x,
                          data.DisplaySize.y * data.FramebufferScale.y);
    const std::vector<glm::ivec4> rectangles = panelRectangles(data.FramebufferScale, size.y);
    if (!inUse && framesLeft_-- > 0 && rectangles == cached_ && !cached_.empty() && pixels_ &&
        pixels_->size() == size) {
        const std::span<ImDrawList*> lists = gui::listsOf(data);
        const auto isPanel = [](const ImDrawList* list) {
            return std::string_view(list->_OwnerName).starts_with(prefix);
        };
        const auto draw = [&](std::span<ImDrawList*> some) {
            if (!some.empty())
                gui::render(data, some);
        };
        const auto firstPanel = std::find_if(lists.begin(), lists.end(), isPanel);
        draw({lists.begin(), firstPanel});
        pixels_->bind(GL_READ_FRAMEBUFFER);
        copyPixels(rectangles);
        draw({firstPanel, std::remove_if(firstPanel, lists.end(), isPanel)});
        return;
    }

    ImGui_ImplOpenGL3_RenderDrawData(&data);
    framesLeft_ = inUse ? 0 : 5;
    if (inUse)
        return;
    if (!pixels_ || pixels_->size() != size)
        pixels_.emplace(size);
    cached_ = rectangles;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    pixels_->bind(GL_DRAW_FRAMEBUFFER);
    copyPixels(rectangles);
}

} // namespace manafield::app
