#include "io/step_log.hpp"

#include "io/csv.hpp"
#include "platform/file.hpp"

#include <fmt/format.h>

namespace manafield {

StepLog::StepLog(std::filesystem::path path, const State& state)
    : path_(std::move(path)), created_(totalOf(state.created)), removed_(totalOf(state.removed)) {
    rows_.open(OutputFile(path_).part().path(), std::ios::in | std::ios::out | std::ios::binary);
    polarityCells(state);
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        for (const std::string_view key : gizmo.kind().readings)
            columnOf(gizmo, key);
}

std::vector<std::pair<std::size_t, std::size_t>> StepLog::polarityCells(const State& state) {
    const PolarityTable& table = state.scene.rules.polarities;
    std::vector<std::pair<std::size_t, std::size_t>> cells;
    for (const Polarity polarity : table.all().first(table.signsOnly() ? 0 : table.size()))
        cells.emplace_back(columnOf("polarity." + table[polarity].name), state.census[polarity]);
    return cells;
}

std::size_t StepLog::columnOf(const AnyGizmo& gizmo, std::string_view key) {
    const std::string name = gizmo->name.empty() ? fmt::format("#{}", gizmo->id) : '.' + gizmo->name;
    return columnOf(fmt::format("{}{}.{}", gizmo.kind().name, name, key));
}

std::size_t StepLog::columnOf(const std::string& name) {
    const auto [column, added] = columns_.try_emplace(name, columns_.size());
    if (added)
        header_ += ',' + csvField(column->first);
    return column->second;
}

void StepLog::add(const Simulation& simulation) {
    const Readings now = meter_.read(simulation);
    // An undo or a restart takes the totals back.
    const auto since = [](std::uint64_t& before, std::uint64_t total) {
        return total - std::min(std::exchange(before, total), total);
    };
    const auto counts = polarityCells(simulation.state());
    std::vector<std::string> cells(columns_.size());
    for (const auto& [column, count] : counts)
        cells[column] = fmt::to_string(count);
    for (const GizmoReading& reading : now.gizmos) {
        const std::size_t column = columnOf(*simulation.state().scene.find(reading.id), reading.key);
        cells.resize(columns_.size());
        cells[column] = fmt::to_string(reading.value);
    }
    rows_ << fmt::format("{} {},{:.9g},{},{},{},{},{},{:.4f}{}{}\n", fmt::to_string(cells.size()), now.step,
                         now.time, now.census.total(), simulation.state().positives(),
                         simulation.state().negatives(), since(created_, now.created),
                         since(removed_, now.removed), now.evenness, cells.empty() ? "" : ",",
                         fmt::join(cells, ","));
    if (!rows_)
        throw std::runtime_error(fmt::format("cannot write {}: the disk may be full", utf8Of(path_)));
}

void StepLog::commit() {
    if (!rows_.flush() || !rows_.seekg(0))
        throw std::runtime_error(fmt::format("cannot write {}: the disk may be full", utf8Of(path_)));
    OutputFile file(path_);
    file.write(header_ + '\n');
    for (std::string row; std::getline(rows_, row);) // each begins with how many of the added cells it has
        file.write(row.substr(row.find(' ') + 1) + std::string(columns_.size() - std::stoul(row), ',') + '\n');
    file.commit();
}

} // namespace manafield
