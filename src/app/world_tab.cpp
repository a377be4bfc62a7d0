// The world's size, its grain, and the fills.
#include "app/panel.hpp"
#include "app/parameter_row.hpp"
#include "app/widgets.hpp"
#include "core/errors.hpp"

#include <fmt/format.h>

#include <sstream>

namespace manafield::app {

namespace {

void drawSize(Session& session) {
    const auto resize = [&](const Torus& world) {
        session.runner.postLatest([world, gesture = session.gesture("world size")](Studio& studio) {
            studio.apply(ResizeWorld{world}, gesture);
        });
    };
    for (const Parameter<Torus>& side : worldParameters())
        if (const auto value =
                ParameterRow{side, side.get(session.scene().world), side.get(Torus())}.draw(session)) {
            Torus world = session.scene().world;
            side.set(world, *value);
            resize(world);
        }
    gui::ButtonLine button(3);
    if (button("Fit to window",
               "Make the world the window's size, at one unit a pixel. What it holds stretches with it.")) {
        const Point size = glm::round(Point(session.view().framebuffer()) / double{session.view().uiScale()});
        resize({size.x, size.y, session.scene().world.tile});
        session.camera = {};
    }
    if (button("Coarser",
               "The same scene with half the particles. Strength, limit and rates are scaled to suit."))
        session.edit(ChangeGrain{0.5}, "coarser");
    if (button("Finer",
               "The same scene with twice the particles. Strength, limit and rates are scaled to suit."))
        session.edit(ChangeGrain{2}, "finer");
}

bool hasOwnPolarities(const Fill& fill) {
    return fill.shape == Shape::table && fill.table && !fill.table->polarities.empty();
}

std::string describe(const Fill& fill) {
    const std::string_view shape = shapeNames.at(static_cast<std::size_t>(fill.shape));
    const Parameter<Fill> polarity = *findParameter<Fill>(fillParameters(fill.shape), "polarity");
    return fmt::format("{}: {} {}", shape, withSeparators(fill.size()),
                       hasOwnPolarities(fill) ? "as listed" : polarity.describe(polarity.get(fill)));
}

void drawFillList(Session& session) {
    const std::vector<Fill>& fills = session.scene().fills;
    const auto lines = static_cast<float>(std::min<std::size_t>(fills.size(), 4));
    gui::list("fills", fills.size(), ImGui::GetTextLineHeightWithSpacing() * (lines + 0.4f),
              [&](std::size_t i) {
                  gui::text(describe(fills[i]));
                  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - gui::scaled(112));
                  const bool copied = ImGui::SmallButton("Copy");
                  gui::tooltip("Put its values below, to change them and add another");
                  if (copied)
                      session.draftFill = fills[i];
                  ImGui::SameLine();
                  if (ImGui::SmallButton("Remove")) {
                      SetFills rest{fills};
                      rest.fills.erase(rest.fills.begin() + static_cast<std::ptrdiff_t>(i));
                      session.edit(rest, "remove fill");
                  }
                  gui::tooltip("Leave it out of a restart. The particles that are here now stay.");
              });
}

/// Such as "100, 100; 130.5, 100". Any other signs between the numbers do as well.
std::vector<Point> parsePoints(std::string text) {
    std::replace_if(
        text.begin(), text.end(),
        [](char sign) { return std::string_view(",;[]()").find(sign) != std::string_view::npos; }, ' ');
    std::istringstream words(text);
    const ParameterInfo coordinate{.key = "a coordinate", .valid = anyCoordinate};
    std::vector<Point> points;
    for (std::string x, y; words >> x;) {
        if (!(words >> y))
            throw InputError("each point needs an x and a y, such as 100, 100; 130.5, 100");
        points.emplace_back(coordinate.parse(x), coordinate.parse(y));
    }
    return points;
}

void drawPoints(Session& session) {
    Fill& fill = session.draftFill;
    if (!fill.points)
        fill.points = Fill::ofPoints({session.scene().world.size() / 2.0}, fill.polarity).points;
    constexpr std::size_t mostTyped = 200;
    rowLabel("points", "x, y; x, y; and so on.");
    if (fill.points->size() > mostTyped)
        return gui::text(withSeparators(fill.points->size()));
    std::string text;
    for (const Point point : *fill.points)
        text += fmt::format("{}{}, {}", text.empty() ? "" : "; ", point.x, point.y);
    try {
        if (const auto typed = gui::editText("##points", "x, y; x, y", text))
            fill.points = Fill::ofPoints(parsePoints(*typed), fill.polarity).points;
    } catch (const InputError& error) {
        session.complain(error.what());
    }
}

void drawFile(Session& session) {
    const Fill& fill = session.draftFill;
    if (fill.shape == Shape::table)
        rowLabel("table", "A CSV file with the columns x and y, and perhaps vx, vy and polarity. You can also "
                          "drop one on the window.");
    else
        rowLabel("picture", "Its brightness is the density. You can also drop one on the window.");
    const std::string name =
        fill.path().empty() ? "Choose..." : std::filesystem::path(fill.path()).filename().string();
    if (ImGui::Button((name + "###file").c_str(), {-1, 0}))
        session.files.askForFillFile();
}

void drawDraft(Session& session) {
    Fill& fill = session.draftFill;
    const Torus& world = session.scene().world;
    rowLabel("shape", "Where the new particles go.");
    int shape = static_cast<int>(fill.shape);
    if (ImGui::Combo("##shape", &shape,
                     fmt::format("{}{}", fmt::join(shapeNames, std::string(1, '\0')), '\0').c_str())) {
        fill.shape = static_cast<Shape>(shape);
        fill.width = fill.height = std::nullopt;
    }

    const Fill shown = fill.resolvedIn(world);
    const Fill standard = Fill{.shape = fill.shape, .count = 1000, .stencil = fill.stencil}.resolvedIn(world);
    for (const Parameter<Fill>& parameter : fillParameters(fill.shape)) {
        ParameterRow row{parameter, parameter.get(shown), parameter.get(standard)};
        if (parameter.unit == "units")
            row.slider = {0, parameter.key == "x" || parameter.key == "width" ? world.width : world.height};
        if (parameter.key != "shape" && !(parameter.key == "polarity" && hasOwnPolarities(fill)))
            if (const std::optional<double> value = row.draw(session))
                parameter.set(fill, *value);
    }
    if (fill.shape == Shape::points)
        drawPoints(session);
    const bool needsFile = fill.shape == Shape::image || fill.shape == Shape::table;
    if (needsFile)
        drawFile(session);

    ImGui::BeginDisabled(needsFile && fill.path().empty());
    if (ImGui::Button("Add", {-1, 0}))
        session.edit(AddFill{fill}, "add fill");
    gui::tooltip("Pour these particles in now, and again at each restart");
    ImGui::EndDisabled();
}

} // namespace

void drawWorldTab(Session& session) {
    drawSize(session);
    gui::heading("Add particles");
    ImGui::PushID("fill");
    drawDraft(session);
    ImGui::PopID();
    if (!session.scene().fills.empty()) {
        gui::heading("A restart begins with");
        drawFillList(session);
    }
}

} // namespace manafield::app
