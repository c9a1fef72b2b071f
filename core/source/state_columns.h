#pragma once

#include "core/lesson/body_quantities.h"

#include <expected>
#include <vector>

namespace carom {

/// One column of the table of states.
struct StateColumn {
    enum class Kind : std::uint8_t { Frame, Time, BodyId, Name, Quantity };

    const char* key = nullptr;
    Kind kind = Kind::Quantity;
    const BodyQuantity* quantity = nullptr; ///< For `Kind::Quantity`.
};

std::vector<StateColumn> listStateColumns();

/// Parses comma-separated keys. The error is a translated message.
std::expected<std::vector<StateColumn>, QString> parseStateColumns(const QString& text);

inline std::vector<StateColumn> listDefaultStateColumns() {
    return *parseStateColumns(QStringLiteral("frame,body,x,y,vx,vy"));
}

} // namespace carom
