#include "render/particle_layer.hpp"

#include "core/colours.hpp"

namespace manafield {

namespace {

/// Runs a shader built on draw/view.glsl over the places within `margin` pixels of the viewport.
void project(const gl::Program& program, const gl::Buffer& places, const View& view, Point margin,
             gl::Bindings bindings, std::size_t orderedSprites = 0) {
    const std::size_t slots = places.bytes() / sizeof(Place);
    program.set(0, glm::uvec4(view.world().placeOf(view.centre()), slots, orderedSprites));
    program.set(3, glm::uvec4(view.world().wraps ? 0 : 1, 0, 0, 0));
    program.set(1,
                glm::vec4(view.world().size() * view.pixelsPerUnit(), Point(view.viewport()) / 2.0 + margin));
    program.dispatch(gl::groupsFor(slots, shared::groupSize), bindings);
}

void setColours(const gl::Program& program, int firstLocation, const PolarityTable& table) {
    for (const Polarity polarity : table.all())
        program.set(firstLocation + static_cast<int>(polarity), glm::vec4(table[polarity].colour, 1));
}

} // namespace

ParticleLayer::ParticleLayer(const gl::ShaderSources& shaders, Detail detail)
    : detail_(detail), listSprites_(shaders, {"draw/sprites.comp"}),
      sprite_(shaders, {"draw/sprite.vert", "draw/sprite.frag"}), splat_(shaders, {"draw/splat.comp"}),
      tone_(shaders, {"draw/tone.comp"}) {
    spriteCount_.resize(sizeof(std::uint32_t));
    trails_.resize(0);
}

void ParticleLayer::draw(const RenderSnapshot& snapshot, const View& view) {
    const std::size_t count = snapshot.state.census.total();
    const double spacing =
        view.pixelsPerUnit() *
        std::sqrt(view.world().area() / static_cast<double>(std::max<std::size_t>(count, 1)));
    const double largest = 5.5 * view.uiScale() * std::min(std::sqrt(view.camera().zoom), 4.0);
    const double radius = std::clamp(0.38 * spacing, std::min(2.4, largest), largest);
    const gl::Buffer& places = onDevice(snapshot.dots);
    const std::optional<std::uint32_t> sprites = listSprites(places, count, radius, view);
    if (!snapshot.trails)
        trailsAt_.reset();
    if (!sprites || snapshot.trails || !snapshot.map.heat().pixels.empty())
        drawImage(places, snapshot, spacing, sprites.has_value(), view);
    if (sprites)
        drawSprites(*sprites, snapshot.state.scene.rules.polarities, radius, view);
}

const gl::Buffer& ParticleLayer::onDevice(const Dots& dots) {
    if (const auto* buffer = std::get_if<std::shared_ptr<const gl::Buffer>>(&dots))
        return **buffer;
    uploaded_.assign(std::get<std::vector<Place>>(dots));
    return uploaded_;
}

std::optional<std::uint32_t> ParticleLayer::listSprites(const gl::Buffer& places, std::size_t count,
                                                        double radius, const View& view) {
    const double pixelsPerSprite = detail_ == Detail::quick ? 45 : 24;
    const auto most = static_cast<std::size_t>(
        std::clamp(1.0 * view.viewport().x * view.viewport().y / pixelsPerSprite, 5e3, 3e5));
    if (count > most && view.camera().zoom == 1)
        return std::nullopt;
    const std::size_t slots = places.bytes() / sizeof(Place);
    const std::size_t ordered = slots <= most ? slots : 0;
    const std::size_t room = most + ordered / 4; // for those that show on both sides of an edge
    corners_.resize(3 * room * sizeof(glm::vec4));
    if (ordered > 0) // a triangle of zeros draws nothing
        corners_.fill(0, 3 * ordered * sizeof(glm::vec4), 0);
    spriteCount_.clear();
    project(listSprites_, places, view, Point(radius), {places, spriteCount_, corners_}, ordered);
    const std::size_t sprites = ordered + spriteCount_.read<std::uint32_t>().front();
    return sprites <= room ? std::optional(static_cast<std::uint32_t>(sprites)) : std::nullopt;
}

void ParticleLayer::drawSprites(std::uint32_t sprites, const PolarityTable& table, double radius,
                                const View& view) {
    sprite_.use();
    sprite_.set(0, glm::vec4(view.viewport(), radius, 0));
    setColours(sprite_, 1, table);
    vertices_.bind(corners_);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(3 * sprites));
}

double ParticleLayer::fadeTrails(const State& state, const View& view, std::size_t texels) {
    constexpr double fadeSeconds = 0.45;
    const std::optional<Moment> last =
        std::exchange(trailsAt_, Moment{state.time, state.census, view.camera()});
    const bool follows =
        last && last->camera == view.camera() && trails_.bytes() == texels * sizeof(glm::vec4) &&
        (state.time > last->time || (state.time == last->time && state.census == last->census));
    if (follows)
        return std::exp((last->time - state.time) / fadeSeconds);
    trails_.resize(texels * sizeof(glm::vec4));
    trails_.clear();
    return 0;
}

void ParticleLayer::drawImage(const gl::Buffer& places, const RenderSnapshot& snapshot, double spacing,
                              bool underSprites, const View& view) {
    constexpr int border = 3; // texels outside the viewport, which the splat and the blur leave incomplete
    const double wantedTexel = detail_ == Detail::quick ? 4
                               : underSprites           ? 2
                                                        : std::clamp(std::round(2 * spacing) / 2, 1.5, 3.0);
    const PolarityTable& table = snapshot.state.scene.rules.polarities;
    constexpr double mostWords = 2.4e7; // every GL has room for a buffer of 128 MiB
    const double words = 1.0 * view.viewport().x * view.viewport().y *
                         static_cast<double>(std::max<std::size_t>(table.size(), 4));
    const glm::ivec2 inner =
        glm::ceil(Point(view.viewport()) / std::max(wantedTexel, std::sqrt(words / mostWords)));
    const glm::ivec2 size = inner + 2 * border;
    const Point texel = Point(view.viewport()) / Point(inner);
    if (!toned_ || toned_->size() != size)
        toned_.emplace(size);

    const auto texels = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    const Image& heat = snapshot.map.heat();
    const bool heated = !heat.pixels.empty();
    // Over a heat map, a full glow would make its legend wrong.
    const float light = !heated ? 1 : !snapshot.trails ? 0 : underSprites ? 0.8f : 0.2f;
    density_.resize(texels * table.size() * sizeof(std::uint32_t));
    if (light > 0) {
        density_.clear();
        splat_.set(2, glm::uvec4(size, table.size(), 0));
        project(splat_, places, view, texel * double{border}, {places, density_});
    }
    if (heated)
        heat_.assign(heat.size, heat.pixels.data());
    heat_.bind();

    constexpr double oneParticlesTrail = 0.3; // about what it adds to a texel
    const Point texelInWorld = texel / (view.world().size() * view.pixelsPerUnit());
    // With many polarities, the picture is in the colours of an even field, which need more light to be told
    // apart.
    const float gain = table.size() > 2 ? 1.7f : 0.62f;
    tone_.set(0, glm::vec4(light, snapshot.trails ? fadeTrails(snapshot.state, view, texels) : -1, gain, 0));
    tone_.set(1, glm::uvec4(table.size(), view.world().wraps ? 0 : 1, 0, 0));
    setColours(tone_, 4, table);
    tone_.set(2, glm::vec4(colours::background, std::max(texel.x * texel.y / (spacing * spacing),
                                                         underSprites ? oneParticlesTrail : 0)));
    tone_.set(3, glm::vec4(view.camera().centre, heated ? texelInWorld : Point(0)));
    glBindImageTexture(0, toned_->texture(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    tone_.dispatch(gl::groupsFor(texels, shared::groupSize), {density_, trails_});

    const glm::ivec2 corner = view.glCorner();
    toned_->bind(GL_READ_FRAMEBUFFER);
    glBlitFramebuffer(border, border, border + inner.x, border + inner.y, corner.x, corner.y,
                      corner.x + view.viewport().x, corner.y + view.viewport().y, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
}

} // namespace manafield
