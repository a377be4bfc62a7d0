#include "render/mote_layer.hpp"

namespace manafield {

namespace {

/// The attributes of draw/mote.vert.
struct Corner {
    glm::vec4 place;
    glm::vec4 colour;
    glm::vec4 look;
};

void addQuads(std::vector<Corner>& corners, const Mote& mote, const View& view) {
    const Effect& effect = *mote.effect;
    const Effect::Look look = effect.lookAt(mote.age);
    Point half(0.5 * mote.size * std::lerp(1.0, effect.grow, mote.age / effect.lifetime()) *
               view.pixelsPerUnit());
    glm::vec4 frame(-1, -1, 1, 1);
    if (const std::optional<Strip>& strip = effect.strip) {
        const Point size(strip->frameSize());
        half.y *= size.y / size.x;
        // Between the centres of the outer texels, so that no other frame bleeds in.
        const Point low(size.x * look.frame, 0);
        frame = glm::vec4((low + 0.5) / Point(strip->picture->size),
                          (low + size - 0.5) / Point(strip->picture->size));
    }
    const glm::vec4 colour =
        glm::vec4(mote.colour, effect.blend == MoteBlend::normal) * static_cast<float>(look.alpha);
    const glm::vec4 kind(effect.strip ? -1 : static_cast<int>(effect.shape), half.x, 0, 0);
    view.forCopies(view.offsetOf(mote.position()), half, [&](Point centre) {
        for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 0}, {0, 1}, {1, 1}})
            corners.push_back({glm::vec4(centre + half * Point(2.0f * corner - 1.0f),
                                         glm::mix(glm::vec2(frame), glm::vec2(frame.z, frame.w), corner)),
                               colour, kind});
    });
}

} // namespace

void MoteLayer::bind(const std::shared_ptr<const Image>& picture) {
    const auto [texture, added] = textures_.try_emplace(picture);
    if (added && picture)
        texture->second.assign(picture->size, picture->pixels.data());
    texture->second.bind();
}

void MoteLayer::draw(std::span<const Mote> motes, const View& view) {
    if (motes.empty())
        return;
    // Motes that follow each other are drawn together, until one needs another picture.
    std::vector<Corner> corners;
    std::vector<std::pair<std::size_t, std::shared_ptr<const Image>>> runs{{0, nullptr}};
    for (const Mote& mote : motes) {
        if (const std::optional<Strip>& strip = mote.effect->strip;
            strip && strip->picture != runs.back().second)
            runs.emplace_back(corners.size(), strip->picture);
        addQuads(corners, mote, view);
    }
    std::erase_if(textures_,
                  [](const auto& texture) { return texture.first.use_count() == 1; }); // of an old file
    corners_.assign(corners);
    program_.use();
    program_.set(0, glm::vec4(view.viewport(), 0, 0));
    vertices_.bind(corners_);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        bind(runs[i].second);
        const std::size_t end = i + 1 < runs.size() ? runs[i + 1].first : corners.size();
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(runs[i].first),
                     static_cast<GLsizei>(end - runs[i].first));
    }
}

} // namespace manafield
