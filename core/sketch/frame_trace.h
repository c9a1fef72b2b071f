#pragma once

#include <QJsonObject>
#include <QRect>

#include <optional>
#include <vector>

namespace carom {

/// An expression in a sketch's source.
struct SourceSite {
    int id = 0; ///< The same in every run of the same code.
    QString path;
    int line = 0;
    QString text;
    QString name; ///< Of the function, if it is a call.
};

/// What one call has drawn.
struct TracedShape {
    struct Path {
        std::vector<float> operands; ///< Valid for `DrawOperation::Fill`.
        double lineWidth = 0;        ///< 0 if it is filled.
    };

    SourceSite site;
    int id = 0; ///< The same in other frames, and in every run of the same recording. Positive.
    QString arguments;
    QString ownerName;  ///< Such as `balls[2]`; empty if no top-level variable reaches the owner.
    QString ownerValue; ///< Empty if no object owns the shape.
    std::vector<Path> paths;
};

struct TraceStep {
    /// A `HitTest` is a condition that the frame did not evaluate, but that a click would.
    enum class Kind : std::uint8_t { Condition, Assignment, Call, HitTest };

    Kind kind = Kind::Condition;
    SourceSite site;
    QString value;       ///< As JavaScript prints it.
    QString detail;      ///< A condition with its operands' values, a call's arguments, or an assignment's change.
    qint64 progress = 0; ///< How much of the frame has been drawn, for `DrawingLog`.
    int shapeIndex = -1; ///< If not negative, a valid index into `FrameTrace::shapes`.
    /// Where the pointer would make the condition true. Unset if it does not depend on the pointer.
    std::optional<std::vector<QRect>> region;

    /// Returns `detail`, and for a condition its result.
    QString formatValues() const { return kind == Kind::Condition ? detail + " → " + value : detail; }
};

struct FrameTrace {
    std::vector<TraceStep> steps;
    std::vector<TracedShape> shapes; ///< Those drawn since the last background, bottom first.
    bool isTruncated = false;        ///< The frame had more steps than were asked for.
};

/// Leaves out whatever is invalid.
FrameTrace readFrameTrace(const QJsonObject& json);

/// Returns the CSV `step,file,line,expression,value` of the conditions and assignments.
QByteArray formatTraceCsv(const FrameTrace& trace);

} // namespace carom
