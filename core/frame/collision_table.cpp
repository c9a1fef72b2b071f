#include "core/frame/lab_tables.h"

#include <limits>

namespace carom {
namespace {

using Participant = CollisionRecord::Participant;

constexpr auto before = &Participant::velocityBefore;
constexpr auto after = &Participant::velocityAfter;

struct CollisionColumn {
    DataTable::Column info;
    std::function<double(const CollisionRecord&)> getValue;
};

bool hasVerticalMotion(const CollisionRecord& record) {
    return std::ranges::any_of(record.participants, [](const Participant& participant) {
        return participant.velocityBefore.y != 0 || participant.velocityAfter.y != 0;
    });
}

/// Adds a column for each of the first `axisCount` components of `getVector(record)`.
void addVectorColumns(std::vector<CollisionColumn>& columns, int axisCount, const DataTable::Column& info,
                      const std::function<Vec2(const CollisionRecord&)>& getVector) {
    for (int axis = 0; axis < axisCount; ++axis) {
        columns.push_back({info, [=](const CollisionRecord& record) { return getVector(record)[axis]; }});
        if (axisCount > 1)
            columns.back().info.name = (axis == 0 ? LabTables::tr("%1 x") : LabTables::tr("%1 y")).arg(info.name);
    }
}

void addParticipantColumns(std::vector<CollisionColumn>& columns, int axisCount) {
    const std::array names{LabTables::tr("1st"), LabTables::tr("2nd")};
    for (const int index : {0, 1})
        columns.push_back(
            {{LabTables::tr("Mass"), names[index], dimensions::mass}, [index](const CollisionRecord& record) {
                 const double mass = record.participants[index].mass;
                 return mass > 0 ? mass : std::numeric_limits<double>::quiet_NaN();
             }});
    for (const auto velocity : {before, after}) {
        const QString group = velocity == before ? LabTables::tr("Velocity before") : LabTables::tr("Velocity after");
        for (const int index : {0, 1})
            addVectorColumns(columns, axisCount,
                             {group, names[index], dimensions::velocity, velocity == after, velocity == before},
                             [=](const CollisionRecord& record) { return record.participants[index].*velocity; });
    }
}

std::vector<CollisionColumn> listCollisionColumns(int axisCount) {
    std::vector<CollisionColumn> columns{
        {{LabTables::tr("Time"), {}, dimensions::time, false, true}, &CollisionRecord::time},
        {{LabTables::tr("Restitution")}, &CollisionRecord::restitution}};
    addParticipantColumns(columns, axisCount);
    const std::array states{std::pair{LabTables::tr("before"), before}, std::pair{LabTables::tr("after"), after}};
    for (const auto& [name, velocity] : states)
        addVectorColumns(columns, axisCount, {LabTables::tr("Total momentum"), name, dimensions::momentum, true},
                         std::bind_back(&CollisionRecord::computeMomentum, velocity));
    columns.push_back({{LabTables::tr("Impulse"), {}, dimensions::momentum, true, true}, &CollisionRecord::impulse});
    const QString energyGroup = LabTables::tr("Kinetic energy");
    for (const auto& [name, velocity] : states)
        columns.push_back({{energyGroup, name, dimensions::energy, true},
                           std::bind_back(&CollisionRecord::computeKineticEnergy, velocity)});
    columns.push_back(
        {{energyGroup, LabTables::tr("lost"), dimensions::energy, true}, &CollisionRecord::computeEnergyLoss});
    return columns;
}

} // namespace

std::vector<Trial> LabTables::collectTrials(const Chapter& chapter, const Frame& frame) {
    std::vector<Trial> trials = chapter.trials;
    Trial currentTrial = makeTrial(frame.impacts, *frame.panes.front().world);
    if (!trials.empty() && std::ranges::starts_with(currentTrial, trials.back()))
        currentTrial.erase(currentTrial.begin(), currentTrial.begin() + std::ssize(trials.back()));
    if (!currentTrial.empty())
        trials.push_back(std::move(currentTrial));
    return trials;
}

DataTable LabTables::createCollisionTable(std::vector<Trial> trials, std::size_t keptCount, const Units& units) {
    const bool isPlanar = std::ranges::any_of(trials | std::views::join, hasVerticalMotion);
    const auto rows = std::make_shared<std::vector<std::pair<QString, CollisionRecord>>>();
    for (std::size_t index = 0; index < trials.size(); ++index)
        for (const QString name = index < keptCount ? QString::number(index + 1) : tr("now");
             CollisionRecord& record : trials[index])
            rows->emplace_back(name, std::move(record));

    const std::vector<CollisionColumn> columns = listCollisionColumns(isPlanar ? 2 : 1);
    DataTable table{units, {{tr("Trial")}, {tr("Collision")}}, static_cast<int>(rows->size())};
    table.columns.append_range(columns | std::views::transform(&CollisionColumn::info));
    table.getCell = [rows, columns](int row, int column) -> DataTable::Cell {
        const auto& [trialName, record] = (*rows)[row];
        if (column < 2)
            return column == 0 ? trialName : record.label;
        return columns[column - 2].getValue(record);
    };
    return table;
}

} // namespace carom
