#pragma once

#include "core/io/csv.h"

#include <QIODevice>

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace carom {

/// Buffers rows in memory, because one device write per row would cost more than the simulation.
class CsvWriter {
public:
    CsvWriter(QIODevice& device, CsvDialect dialect) : device_(device), dialect_(dialect) {}

    /// `field` must already be escaped.
    void addText(QByteArrayView field) {
        buffer_.append(field.data(), field.size());
        buffer_ += dialect_.separator;
    }

    /// Adds the shortest representation that round-trips `number`, or an empty field for NaN.
    void addNumber(auto number) {
        std::array<char, 32> digits;
        // Adding 0 converts -0 to 0.
        char* end = std::isnan(number) ? digits.data()
                                       : std::to_chars(digits.data(), digits.data() + digits.size(), number + 0).ptr;
        if (dialect_.decimalMark != '.')
            std::replace(digits.data(), end, '.', dialect_.decimalMark);
        addText({digits.data(), end - digits.data()});
    }

    /// The row must have a field.
    void endRow() {
        buffer_.back() = '\n';
        if (buffer_.size() > flushThresholdBytes)
            flushBuffer();
    }

    void flushBuffer() {
        isWritable_ = isWritable_ && device_.write(buffer_.data(), std::ssize(buffer_)) == std::ssize(buffer_);
        buffer_.clear();
    }

    bool isWritable() const { return isWritable_; }

private:
    static constexpr std::size_t flushThresholdBytes = 1U << 16U;

    QIODevice& device_;
    CsvDialect dialect_;
    std::string buffer_;
    bool isWritable_ = true;
};

} // namespace carom
